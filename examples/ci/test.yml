# Copy this to .github/workflows/test.yml, and fill in ZXTOWER_GIT_URL.
name: test

on: [push, pull_request]

env:
  # PLACEHOLDER: the git URL from which you got zxtower.
  ZXTOWER_GIT_URL: REPLACE-WITH-THE-URL-OF-ZXTOWER

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4

      # Change the key to take a newer zxtower.
      - uses: actions/cache@v4
        id: cache
        with:
          path: ~/.cargo/bin/zxtower
          key: zxtower-1-${{ runner.os }}
      - name: Install zxtower
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          rustup update stable
          cargo +stable install --locked --no-default-features --git "$ZXTOWER_GIT_URL" zxtower

      # Keep the one that your project uses.
      - name: Install pasmo
        run: sudo apt-get update && sudo apt-get install -y pasmo
      - name: Install Boriel's compiler
        run: pipx install zxbasic==1.18.7

      - run: sh build.sh
      - run: zxtower test --junit junit.xml

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: test-results
          path: |
            junit.xml
            **/*.actual.png
            **/*.diff.png
