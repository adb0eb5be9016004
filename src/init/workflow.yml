# Publishes the changelog. In the repository's settings, under Pages, choose GitHub Actions as the source.
name: Changelog site

on:
  push:
    branches: @BRANCHES@
+  release:
+    types: [published, edited, unpublished]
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
+  # A release's run is on its tag, and Pages deploys only from the default branch.
+  start-on-default-branch:
+    if: github.event_name == 'release'
+    runs-on: ubuntu-latest
+    permissions:
+      actions: write
+    steps:
+      - name: Run this workflow on the default branch
+        env:
+          GH_TOKEN: ${{ github.token }}
+          BRANCH: ${{ github.event.repository.default_branch }}
+        run: gh workflow run changelog-site.yml --repo "$GITHUB_REPOSITORY" --ref "$BRANCH"
+
  publish:
+    if: github.event_name != 'release'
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
+      - name: Save the releases
+        env:
+          GH_TOKEN: ${{ github.token }}
+        run: gh api --paginate "repos/$GITHUB_REPOSITORY/releases" > "$SITE_FOLDER/releases.json"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: changebook build "$SITE_FOLDER" -o "$RUNNER_TEMP/site" --base-url "$BASE_URL"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
          # Without this, static/.well-known would be left out.
          include-hidden-files: true
      - id: deployment
        uses: actions/deploy-pages@v5
