FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package quizhall && mkdir /data

FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /source/target/release/quiz /usr/local/bin/quiz
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV QUIZ_DB=/data/quiz.db XDG_DATA_HOME=/data TMPDIR=/data QUIZ_PUBLIC_URL=http://localhost:8080
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["quiz"]
CMD ["serve", "--host", "0.0.0.0"]
