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
    # Imports run one way: web, then handlers and jobs, then internal/app, then the rest and models.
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
        below-web:
          list-mode: lax
          files: ["${config-path}/handlers/**", "${config-path}/jobs/**", "${config-path}/views/**"]
          deny:
            - { pkg: shelfmap/web, desc: only main imports web }
        handlers:
          list-mode: lax
          files: ["${config-path}/handlers/**", "!$test"]
          allow: [shelfmap/handlers/door$, shelfmap/handlers/pagekit$, shelfmap/handlers/wire$]
          deny:
            - { pkg: shelfmap/handlers, desc: a front end calls use cases and no other front end }
            - { pkg: shelfmap/jobs, desc: use cases start background work }
        jobs:
          list-mode: lax
          files: ["${config-path}/jobs/**"]
          deny:
            - { pkg: shelfmap/handlers, desc: background work knows no front end }
            - { pkg: shelfmap/views, desc: background work knows no front end }
        views:
          list-mode: lax
          files: ["${config-path}/views/**"]
          deny:
            - { pkg: shelfmap/handlers, desc: views draw what they are given }
            - { pkg: shelfmap/jobs, desc: views draw what they are given }
        inner-layers:
          list-mode: lax
          files: ["${config-path}/internal/**", "${config-path}/models/**", "${config-path}/static/**", "!${config-path}/internal/testing/**", "!$test"]
          deny:
            - { pkg: shelfmap/web, desc: inner layers know no outer layer }
            - { pkg: shelfmap/handlers, desc: inner layers know no outer layer }
            - { pkg: shelfmap/jobs, desc: inner layers know no outer layer }
            - { pkg: shelfmap/views, desc: inner layers know no outer layer }
        mechanisms:
          list-mode: lax
          files: ["${config-path}/internal/**", "${config-path}/static/**", "!${config-path}/internal/app/**", "!${config-path}/internal/testing/**"]
          deny:
            - { pkg: shelfmap/internal/app, desc: mechanisms know no use case }
        platform:
          list-mode: lax
          files: ["${config-path}/internal/platform/**"]
          deny:
            - { pkg: shelfmap/internal/reader, desc: platform knows neither shops nor users' files }
            - { pkg: shelfmap/internal/format, desc: platform knows neither shops nor users' files }
        models:
          list-mode: lax
          files: ["${config-path}/models/**"]
          deny:
            - { pkg: shelfmap/internal, desc: models are the bottom layer }
        test-support:
          list-mode: lax
          files: ["$all", "!$test", "!${config-path}/internal/testing/**", "!${config-path}/tools/**"]
          deny:
            - { pkg: shelfmap/internal/testing, desc: the product holds no test code }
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
