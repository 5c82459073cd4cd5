version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - lll
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - testifylint
    - unconvert
  settings:
    lll:
      line-length: 120
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: error-strings
        - name: indent-error-flow
        - name: receiver-naming
        - name: var-naming
    testifylint:
      disable: [require-error]
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: example_test\.go # the output of an example cannot be wrapped
        linters: [lll]
        source: '^\t// [<{]'
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
