package service

import (
	"sync"

	"hearth/backend/core"
)

// Topic says what an Update is about.
type Topic string

// An update without Run means: ask that topic's service again.
const (
	// TopicRun carries Run.
	TopicRun           Topic = "run"
	TopicConversations Topic = "conversations"
	// TopicDocuments: the list of documents, or the state of indexing, changed.
	TopicDocuments Topic = "documents"
	// TopicModels: what is installed, loaded, being fetched or offered in the picker changed.
	TopicModels   Topic = "models"
	TopicSettings Topic = "settings"
	// TopicActivity: the audit log, the grants or the background programs changed.
	TopicActivity Topic = "activity"
	// TopicChanges: a run changed files, or was undone.
	TopicChanges  Topic = "changes"
	TopicMemories Topic = "memory"
)

// Update is one item of the stream that keeps a face current.
type Update struct {
	// Seq numbers all updates of this process from 1.
	Seq   int         `json:"seq"`
	Topic Topic       `json:"topic"`
	Run   *core.Event `json:"run,omitempty"`
}

// Feed hands every update to every subscriber, in order. A slow subscriber delays nobody else.
type Feed struct {
	mu          sync.Mutex
	seq         int
	subscribers map[*Subscription]struct{}
}

// Subscription collects updates until it is closed.
type Subscription struct {
	feed    *Feed
	ready   chan struct{}
	pending []Update
}

// Subscribe starts collecting.
func (f *Feed) Subscribe() *Subscription {
	f.mu.Lock()
	defer f.mu.Unlock()
	subscription := &Subscription{feed: f, ready: make(chan struct{}, 1)}
	if f.subscribers == nil {
		f.subscribers = map[*Subscription]struct{}{}
	}
	f.subscribers[subscription] = struct{}{}
	return subscription
}

func (f *Feed) changed(topic Topic) { f.publish(Update{Topic: topic}) }

func (f *Feed) publish(update Update) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.seq++
	update.Seq = f.seq
	for subscription := range f.subscribers {
		subscription.pending = append(subscription.pending, update)
		select {
		case subscription.ready <- struct{}{}:
		default:
		}
	}
}

// Ready receives when Take may have something to give.
func (s *Subscription) Ready() <-chan struct{} { return s.ready }

// Take gives the updates collected since it was last called.
func (s *Subscription) Take() []Update {
	s.feed.mu.Lock()
	defer s.feed.mu.Unlock()
	taken := s.pending
	s.pending = nil
	return taken
}

// Close stops collecting.
func (s *Subscription) Close() {
	s.feed.mu.Lock()
	defer s.feed.mu.Unlock()
	delete(s.feed.subscribers, s)
}
