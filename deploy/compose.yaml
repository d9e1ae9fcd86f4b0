# POSTGRES_PASSWORD=... docker compose --file deploy/compose.yaml up --build
name: quizhall

services:
  quiz:
    build: ..
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    ports: ["127.0.0.1:8080:8080"]
    env_file:
      - { path: .env, required: false }
    environment:
      QUIZ_DB: postgres://quiz@database/quiz
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Choose a password for the database}
      QUIZ_PUBLIC_URL: ${QUIZ_PUBLIC_URL:-http://localhost:8080}
      # The name by which the gateway calls it.
      QUIZ_ALLOWED_HOSTS: quiz${QUIZ_ALLOWED_HOSTS:+,${QUIZ_ALLOWED_HOSTS}}
    depends_on:
      database:
        condition: service_healthy

  quiz-mcp:
    build:
      context: ..
      dockerfile: crates/gateway/Dockerfile
    restart: unless-stopped
    read_only: true
    ports: ["127.0.0.1:8000:8000"]
    environment:
      QUIZ_APP_URL: http://quiz:8080

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: quiz
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, quiz]
      interval: 2s
      retries: 30

volumes:
  database:
