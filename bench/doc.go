// Package bench holds the benchmarks. README.md says how to run them, and
// docs/performance.md has the figures.
package bench
