# Build it from the repository's root: docker build --file crates/gateway/Dockerfile .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package quizhall-gateway

FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /source/target/release/quiz-mcp /usr/local/bin/quiz-mcp
USER 65532:65532
EXPOSE 8000
ENTRYPOINT ["quiz-mcp"]
CMD ["--host", "0.0.0.0"]
