name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      # Ubuntu's own Chromium is a snap, and this one is on the runner already.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      - run: .ci/run

  deployment:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      POSTGRES_PASSWORD: only for this run
      COMPOSE_FILE: deploy/compose.yaml
    steps:
      - uses: actions/checkout@v4
      - name: Run the Compose file, and call a tool through the gateway
        run: |
          docker compose up --build --detach
          curl --fail --retry 30 --retry-all-errors --retry-delay 1 http://localhost:8080/ready
          token=$(docker compose exec -T quiz quiz token create)
          curl --fail http://localhost:8000/mcp --header "Authorization: Bearer $token" \
            --data '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list_quizzes"}}' |
            jq --exit-status '.result.isError == false'
      - name: Start the same images in a cluster
        run: |
          kind create cluster --wait 5m
          manifests=$(kubectl kustomize deploy/kubernetes)
          app=$(grep --only-matching '[^ ]*/quizhall:.*' <<< "$manifests")
          gateway=$(grep --only-matching '[^ ]*/quizhall-mcp:.*' <<< "$manifests")
          docker tag quizhall-quiz "$app"
          docker tag quizhall-quiz-mcp "$gateway"
          kind load docker-image "$app" "$gateway"
          kubectl run database --image postgres:17 --env POSTGRES_USER=quiz --env POSTGRES_PASSWORD=secret --port 5432 --expose
          kubectl wait --for condition=Ready pod/database --timeout 5m
          kubectl apply --kustomize deploy/kubernetes --warnings-as-errors
          kubectl --namespace quiz create secret generic quiz \
            --from-literal QUIZ_DB=postgres://quiz:secret@database.default/quiz --from-literal QUIZ_PUBLIC_URL=https://quiz.example.org
          kubectl --namespace quiz rollout status deployment/quiz --timeout 5m
          kubectl --namespace quiz rollout status deployment/quiz-mcp --timeout 5m
          kubectl --namespace quiz exec deployment/quiz -- quiz user link owner@localhost
      - name: Start the systemd unit
        run: |
          docker compose cp quiz:/usr/local/bin/quiz . && docker compose down
          sudo install quiz /usr/local/bin/
          sudo useradd --system quizhall
          sudo systemctl enable --now "$PWD/deploy/quizhall.service"
          curl --fail --retry 30 --retry-all-errors --retry-delay 1 http://localhost:8080/ready
