# The checks of .ci/run that need no corpus, and the tests on each platform.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: cargo test --locked

  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: npm ci
      - run: npm run lint
      - run: .ci/check-package
      - run: cargo build --locked
      - run: node --test --test-name-pattern 'the example site' tests/browser/accessibility.test.js
        env:
          CHROMIUM: /usr/bin/google-chrome
      - run: node --test tests/browser/*-generated.test.js
        env:
          CHROMIUM: /usr/bin/google-chrome

  minimum-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Check with the rust-version of Cargo.toml
        run: |
          version=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[0].rust_version')
          rustup toolchain install "$version" --profile minimal
          cargo "+$version" check --locked
