package parallel

import "sync"

// Memo is a map whose values are made when first asked for. It is safe for concurrent use.
type Memo[K comparable, V any] struct{ entries sync.Map }

// Get returns the value for a key. Only the first call for it calls create.
func (m *Memo[K, V]) Get(key K, create func() V) V {
	entry, ok := m.entries.Load(key)
	if !ok {
		entry, _ = m.entries.LoadOrStore(key, sync.OnceValue(create))
	}
	return entry.(func() V)()
}
