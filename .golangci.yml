version: "2"

run:
  timeout: 15m

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    staticcheck:
      # Errors that users read are whole sentences (ST1005); comments are optional.
      checks: [all, -ST1000, -ST1003, -ST1005, -ST1020, -ST1021, -ST1022]
    revive:
      rules:
        - name: context-as-argument
          arguments:
            - allowTypesBefore: "*testing.T,*testing.B,testing.TB"
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: increment-decrement
        - name: indent-error-flow
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unreachable-code
        - name: var-declaration
    # Imports run one way: web, handlers and jobs, use cases, mechanisms and models.
    depguard:
      rules:
        fiber:
          list-mode: lax
          files: [$all, "!${config-path}/web/**", "!${config-path}/handlers/**"]
          deny:
            - { pkg: github.com/gofiber, desc: Fiber stays in web and handlers }
        queries:
          list-mode: lax
          files: ["${config-path}/handlers/**", "${config-path}/views/**", "${config-path}/jobs/**", "!$test"]
          deny:
            - { pkg: gorm.io, desc: queries belong in use cases }
            - { pkg: github.com/jackc/pgx, desc: queries belong in use cases }
            - { pkg: database/sql, desc: queries belong in use cases }
        inner-layers:
          list-mode: lax
          files: ["${config-path}/internal/**", "${config-path}/models/**", "!${config-path}/internal/testing/apptest/**", "!$test"]
          deny:
            - { pkg: shelfmap/web, desc: inner layers know no outer layer }
            - { pkg: shelfmap/handlers, desc: inner layers know no outer layer }
            - { pkg: shelfmap/jobs, desc: inner layers know no outer layer }
            - { pkg: shelfmap/views, desc: inner layers know no outer layer }
        mechanisms:
          list-mode: lax
          files: ["${config-path}/internal/reader/**", "${config-path}/internal/format/**", "${config-path}/internal/platform/**", "${config-path}/internal/demoshop/**"]
          deny:
            - { pkg: shelfmap/internal/app, desc: mechanisms know no use case }
  exclusions:
    presets: [std-error-handling]
    paths: [tools/node_modules]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [shelfmap]
  exclusions:
    paths: [tools/node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
