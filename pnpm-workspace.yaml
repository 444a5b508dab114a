packages:
  - packages/*
  - tests
  - bench
  - examples
