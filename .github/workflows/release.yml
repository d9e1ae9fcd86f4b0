# A tag v1.2.3 releases the app, and mcp-v1.2.3 the gateway. Neither touches the other.
name: Release

on:
  push:
    tags: [v*, mcp-v*]

permissions:
  contents: read

env:
  PROGRAM: ${{ startsWith(github.ref_name, 'mcp-') && 'quiz-mcp' || 'quiz' }}
  FOLDER: ${{ startsWith(github.ref_name, 'mcp-') && 'crates/gateway' || '.' }}
  IMAGE_NAME: ${{ startsWith(github.ref_name, 'mcp-') && 'quizhall-mcp' || 'quizhall' }}

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v4
      - name: Build the archive, and check the tag against its version and its changelog
        run: |
          version=${GITHUB_REF_NAME#*v}
          # In the image's build stage, so that the runner does not decide which C library the binary asks for.
          docker build --file "$FOLDER/Dockerfile" --target build --tag built .
          docker run --name packaged built deploy/package "$PROGRAM"
          docker cp packaged:/source/dist .
          test "$(docker run --rm built "target/release/$PROGRAM" --version)" = "$PROGRAM $version"
          awk -v version="$version" '/^## / { is_ours = $2 == version; next } is_ours' "$FOLDER/CHANGELOG.md" > notes.md
          test -s notes.md
          (cd dist && sha256sum -- *.tar.gz > SHA256SUMS)
      - name: Publish the image and the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/$IMAGE_NAME:${GITHUB_REF_NAME#*v}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          docker build --file "$FOLDER/Dockerfile" --tag "$image" .
          docker push "$image"
          is_app=$([[ $PROGRAM == quiz ]] && echo true || echo false)
          gh release create "$GITHUB_REF_NAME" dist/* --notes-file notes.md --latest="$is_app"
