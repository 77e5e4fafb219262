version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, revive, unconvert]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    misspell:
      mode: restricted
  exclusions:
    rules:
      - path: _generate/ # avo is meant to be imported with a dot
        text: dot.imports
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
