module github.com/newgrf-go/newgrf/ebitengine

go 1.26.0

require (
	github.com/google/go-cmp v0.7.0
	github.com/hajimehoshi/ebiten/v2 v2.8.8
	github.com/newgrf-go/newgrf v0.0.0-20270101083133-bd576c5ba685
	golang.org/x/image v0.48.0
	golang.org/x/text v0.44.0
)

require (
	github.com/ebitengine/gomobile v0.0.0-20240911145611-4856209ac325 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.8.0 // indirect
	github.com/go-text/typesetting v0.2.0 // indirect
	github.com/hashicorp/golang-lru/v2 v2.0.7 // indirect
	github.com/jezek/xgb v1.1.1 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

// Other modules ignore this, and get the version above: raise that when this one needs more of the library.
replace github.com/newgrf-go/newgrf => ../
