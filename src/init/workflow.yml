# Publishes the changelog. In the repository's settings, under Pages, choose GitHub Actions as the source.
name: Changelog site

on:
  push:
    branches: @BRANCHES@
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

env:
  # The git URL that changebook is installed from.
  CHANGEBOOK_GIT: @INSTALL_FROM@
  SITE_FOLDER: @SITE_FOLDER@

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
        with:
          # All history and tags: a release without a date takes its tag's.
          fetch-depth: 0
          persist-credentials: false
      # Compiling takes minutes. With this, cargo does it only when changebook has changed.
      - uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/changebook
          key: changebook-${{ github.run_id }}
          restore-keys: changebook-
      - name: Install changebook
        run: |
          cargo install --locked --root "$RUNNER_TEMP/changebook" --git "${CHANGEBOOK_GIT:?fill it in at the top of this workflow}" changebook
          echo "$RUNNER_TEMP/changebook/bin" >> "$GITHUB_PATH"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: changebook build "$SITE_FOLDER" -o "$RUNNER_TEMP/site" --base-url "$BASE_URL"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - id: deployment
        uses: actions/deploy-pages@v5
