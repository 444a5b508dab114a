packages:
  - packages/*
  - tests
  - bench
  - examples
  - scripts

# The tools in scripts/package.json, so that they run and resolve from any folder.
publicHoistPattern:
  - "@arethetypeswrong/cli"
  - "@biomejs/biome"
  - "@microsoft/api-extractor"
  - "fast-check"
  - "oxlint"
  - "oxlint-tsgolint"
  - "playwright-core"
  - "publint"
  - "vite"
  - "vitest"
