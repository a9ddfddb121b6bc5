name: Tests
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python dev.py check
      - run: python dev.py lint
        if: runner.os == 'Linux'
      - run: python dev.py test
        env:
          # The games' reference data is not ours to distribute, so the tests that need it skip here.
          CI: ""
      - run: python dev.py freeze
      - uses: actions/upload-artifact@v6
        with:
          name: modwright-${{ runner.os }}
          path: dist/modwright
