# Builds a wheel and a binary for each system, and attaches them to the release of a version's tag.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, program: urlab }
          - { os: macos-latest, name: macos-arm64, program: urlab }
          - { os: windows-latest, name: windows-x86_64, program: urlab.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable
      - name: Build the binary
        run: |
          cargo build --locked --release
          mkdir dist
          tar -czf "dist/urlab-${{ matrix.name }}.tar.gz" LICENSE -C target/release "${{ matrix.program }}"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --manifest-path python/Cargo.toml --out dist
          manylinux: auto
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          python -c "import urlab; print(urlab.solve('finkel+pieces=2'))"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --title "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
