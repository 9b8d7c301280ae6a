package naming

import "testing"

func TestCaseTellsApartNamesThatDifferInNothingElse(t *testing.T) {
	names := []string{"SAAD", "SAAd"}
	for want, typed := range names {
		if got, err := Among("track", typed, names); got != want || err != nil {
			t.Errorf("%s: got %d, %v", typed, got, err)
		}
	}
	if _, err := Among("track", "saad", names); err == nil {
		t.Error("saad is either of them, but was taken")
	}
}
