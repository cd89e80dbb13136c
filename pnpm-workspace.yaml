packages:
  - shared
  - servers/*
  - cli
  - scripts
  - test

catalog:
  esbuild: ^0.28.2
  fast-check: ^4.3.0
  zod: ^4.6.7

allowBuilds:
  "@swc/core": false
  better-sqlite3: true
  esbuild: false
  koffi: false
