version: 2
project_name: schedlint

before:
  hooks:
    - bash -c 'mkdir -p .tools && bash .ci/licenses.sh > .tools/THIRD-PARTY-LICENSES.txt'
    - npm ci --no-audit --no-fund --prefix editors/vscode

builds:
  - main: ./cmd/schedlint
    env: [CGO_ENABLED=0]
    goos: [darwin, linux, windows]
    goarch: [amd64, arm64]
    # With no paths and no build time in it, one commit always gives the same binary.
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post:
        - bash editors/vscode/package.sh "{{ .Path }}" {{ .Os }} {{ .Arch }} {{ .Version }} dist/vscode

# action/download.sh asks for the archives and the checksums by these names.
archives:
  - name_template: "schedlint_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - docs/*
      - src: .tools/THIRD-PARTY-LICENSES.txt
        strip_parent: true

checksum:
  name_template: "schedlint_{{ .Version }}_checksums.txt"
  algorithm: sha256
  extra_files:
    - glob: dist/vscode/*.vsix

release:
  # Only a workflow publishes. Elsewhere GoReleaser then needs no remote on GitHub.
  disable: '{{ not (isEnvSet "GITHUB_ACTIONS") }}'
  prerelease: auto
  extra_files:
    - glob: dist/vscode/*.vsix
