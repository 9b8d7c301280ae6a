package builtin

import (
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Images returns how many looks the game has for a kind of vehicle.
func Images(kind resolve.Kind) int { return len(images[kind]) }

// Sprites returns one of those looks, or none if there is no such image.
func Sprites(kind resolve.Kind, index int) resolve.BuiltInSprites {
	if index >= Images(kind) {
		return resolve.BuiltInSprites{}
	}
	i := images[kind][index]
	return resolve.BuiltInSprites{
		Empty:    spriteset.Subset{First: i.first, Count: i.count},
		Full:     i.full,
		Reversed: i.reversed,
	}
}

type image struct {
	first       spriteset.SpriteID
	count, full uint16
	reversed    bool
}

var images = [...][]image{
	resolve.Train: {
		{2905, 8, 0, false}, {2913, 8, 0, false}, {2921, 8, 0, false}, {3041, 8, 0, false},
		{2929, 4, 0, false}, {2933, 4, 0, false}, {2941, 8, 0, false}, {2941, 8, 0, true},
		{2949, 8, 0, false}, {2949, 8, 0, true}, {2957, 8, 0, false}, {2957, 8, 0, true},
		{3017, 8, 0, false}, {3025, 8, 0, false}, {3033, 8, 0, false}, {3049, 4, 0, false},
		{3053, 8, 0, false}, {3053, 8, 0, true}, {3061, 4, 0, false}, {3065, 8, 0, false},
		{2937, 4, 0, false}, {2973, 8, 0, false}, {2973, 8, 0, true}, {2965, 8, 0, false},
		{2965, 8, 0, true}, {2981, 4, 0, false}, {2985, 8, 0, false}, {2985, 8, 0, true},
		{3009, 4, 0, false}, {3013, 4, 0, false}, {2993, 8, 0, false}, {3001, 8, 0, false},
		{3001, 8, 0, true}, {2733, 4, 0, false}, {2737, 4, 44, false}, {2741, 4, 0, false},
		{2745, 4, 0, false}, {2749, 4, 0, false}, {2753, 4, 0, false}, {2761, 4, 24, false},
		{2765, 4, 24, false}, {2773, 4, 24, false}, {2769, 4, 24, false}, {2777, 4, 0, false},
		{2757, 4, 0, false}, {2769, 4, 32, false}, {2773, 4, 32, false}, {2809, 4, 0, false},
		{2813, 4, 4, false}, {2821, 4, 4, false}, {2745, 4, 4, false}, {2753, 4, 4, false},
		{2761, 4, 4, false}, {2769, 4, 4, false}, {2777, 4, 4, false}, {2785, 4, 0, false},
		{2789, 4, 0, false}, {2793, 4, 4, false}, {2801, 4, 4, false}, {2809, 4, 4, false},
		{2829, 4, 0, false}, {2833, 4, 44, false}, {2837, 4, 0, false}, {2841, 4, 0, false},
		{2845, 4, 0, false}, {2849, 4, 0, false}, {2857, 4, 24, false}, {2861, 4, 24, false},
		{2869, 4, 24, false}, {2865, 4, 24, false}, {2873, 4, 0, false}, {2853, 4, 0, false},
		{2865, 4, 32, false}, {2869, 4, 32, false},
	},
	resolve.Road: {
		{3284, 8, 0, false}, {3292, 8, 88, false}, {3300, 8, 0, false}, {3308, 8, 0, false},
		{3316, 8, 0, false}, {3324, 8, 0, false}, {3340, 8, 48, false}, {3348, 8, 48, false},
		{3364, 8, 48, false}, {3356, 8, 48, false}, {3372, 8, 0, false}, {3332, 8, 0, false},
		{3356, 8, 64, false}, {3364, 8, 64, false}, {3436, 8, 0, false}, {3444, 8, 16, false},
		{3452, 8, 16, false}, {3092, 8, 0, false}, {3100, 8, 88, false}, {3108, 8, 0, false},
		{3116, 8, 0, false}, {3124, 8, 0, false}, {3132, 8, 0, false}, {3148, 8, 48, false},
		{3156, 8, 48, false}, {3172, 8, 48, false}, {3164, 8, 48, false}, {3180, 8, 0, false},
		{3140, 8, 0, false}, {3164, 8, 64, false}, {3172, 8, 64, false}, {3244, 8, 0, false},
		{3252, 8, 16, false}, {3260, 8, 16, false}, {3476, 8, 0, false}, {3484, 8, 88, false},
		{3492, 8, 0, false}, {3500, 8, 0, false}, {3508, 8, 0, false}, {3516, 8, 0, false},
		{3532, 8, 48, false}, {3540, 8, 48, false}, {3556, 8, 48, false}, {3548, 8, 48, false},
		{3564, 8, 0, false}, {3524, 8, 0, false}, {3548, 8, 64, false}, {3556, 8, 64, false},
		{3628, 8, 0, false}, {3636, 8, 16, false}, {3644, 8, 16, false}, {3092, 8, 0, false},
		{3100, 8, 8, false}, {3116, 8, 8, false}, {3132, 8, 8, false}, {3148, 8, 8, false},
		{3164, 8, 0, false}, {3172, 8, 0, false}, {3180, 8, 0, false}, {3188, 8, 8, false},
		{3204, 8, 8, false}, {3220, 8, 8, false}, {3236, 8, 8, false},
	},
	resolve.Ship: {
		{3677, 8, 0, false}, {3669, 8, 0, false}, {3685, 8, 0, false}, {3693, 8, 0, false},
	},
	resolve.Aircraft: {
		{3765, 8, 0, false}, {3773, 8, 0, false}, {3781, 8, 0, false}, {3789, 8, 0, false},
		{3797, 8, 0, false}, {3805, 8, 0, false}, {3741, 8, 0, false}, {3749, 8, 0, false},
		{3757, 8, 0, false}, {3813, 8, 0, false}, {3845, 8, 0, false}, {3853, 8, 0, false},
		{3861, 8, 0, false}, {3869, 8, 0, false}, {3877, 8, 0, false}, {3885, 8, 0, false},
		{3821, 8, 0, false}, {3829, 8, 0, false}, {3837, 8, 0, false}, {3893, 8, 0, false},
		{3741, 8, 0, false}, {3749, 8, 0, false}, {3757, 8, 0, false}, {3765, 8, 0, false},
		{3773, 8, 0, false}, {3781, 8, 0, false},
	},
}
