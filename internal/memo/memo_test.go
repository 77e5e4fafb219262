package memo

import (
	"context"
	"errors"
	"testing"
)

func TestRemembersTheLatestSuccesses(t *testing.T) {
	cache, computed := Cache[string]{Size: 2}, ""
	for _, key := range []string{"a", "a", "!", "!", "a", "b", "a"} {
		value, err := cache.Get(t.Context(), key, func() (string, error) {
			computed += key
			if key == "!" {
				return "", errors.New("failed")
			}
			return key, nil
		})
		if (err != nil) != (key == "!") || err == nil && value != key {
			t.Errorf("%s gave %q, %v", key, value, err)
		}
	}
	if computed != "a!!ba" {
		t.Errorf("computed %s", computed)
	}
}

func TestWaitingCanBeCancelled(t *testing.T) {
	var cache Cache[int]
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := cache.Get(t.Context(), "key", func() (int, error) { return cache.Get(cancelled, "key", nil) })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
