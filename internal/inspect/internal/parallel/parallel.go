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
	return MapBatches(jobs, 1, func() func(Job) Result { return work }, progress)
}

// MapBatches is Map with a new worker for each run of so many jobs, which does them in order.
func MapBatches[Job, Result any](jobs []Job, size int, newWorker func() func(Job) Result, progress func(done, total int)) []Result {
	results := make([]Result, len(jobs))
	var (
		taken, done atomic.Int64
		workers     sync.WaitGroup
	)
	next := func() int { return int(taken.Add(int64(size))) - size }
	for range min(runtime.GOMAXPROCS(0), len(jobs)) {
		workers.Go(func() {
			for first := next(); first < len(jobs); first = next() {
				work := newWorker()
				for i := first; i < min(first+size, len(jobs)); i++ {
					results[i] = work(jobs[i])
					if progress != nil {
						progress(int(done.Add(1)), len(jobs))
					}
				}
			}
		})
	}
	workers.Wait()
	return results
}
