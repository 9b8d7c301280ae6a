// Package parallel spreads independent jobs over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns what work makes of each job, in the jobs' order. progress may be
// nil, and is called after each job, from any goroutine.
func Map[Job, Result any](jobs []Job, work func(Job) Result, progress func(done, total int)) []Result {
	results := make([]Result, len(jobs))
	var (
		taken, done atomic.Int64
		workers     sync.WaitGroup
	)
	for range min(runtime.GOMAXPROCS(0), len(jobs)) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(jobs); i = int(taken.Add(1)) - 1 {
				if results[i] = work(jobs[i]); progress != nil {
					progress(int(done.Add(1)), len(jobs))
				}
			}
		})
	}
	workers.Wait()
	return results
}
