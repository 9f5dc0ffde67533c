version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: disable
    presets:
      - std-error-handling
    paths:
      - user_resource_gen\.go
formatters:
  enable:
    - gofmt
    - goimports
  exclusions:
    paths:
      - user_resource_gen\.go
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
