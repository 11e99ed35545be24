version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    misspell:
      ignore-rules: [cancelled]
  exclusions:
    # gen/ holds the runtime's copies, and people read the rest of it too.
    generated: disable
    presets: [std-error-handling]
    rules:
      # Generated code is what calls these helpers; their copies in gen/ are checked.
      - path: ^templates/(codec|client)/
        linters: [unused]
      # A generated codec takes the parameters that the runtime passes.
      - path: _codec\.go$
        text: unused-parameter

formatters:
  enable: [gofmt]
  exclusions:
    generated: disable

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
