package resolve

import "github.com/newgrf-go/newgrf/internal/eval"

// CompileAtOnce makes the World's own Resolver skip the walks that would pay for each program.
func (w *World) CompileAtOnce() { w.evaluator.Compiles = eval.AtOnce }
