package servers

// These methods say who serves each avatar, for the question of updates. They only read.

// Balancers returns how many balancers are running.
func (q *Question) Balancers() int { return len(q.roster.Rivals) }

// Balancer returns the name of one.
func (q *Question) Balancer(i int) string { return q.roster.Rivals[i].Name }

// Servers returns one more than the highest number that a server has had.
func (q *Question) Servers() int { return len(q.servers) }

// Owner returns the server that has an avatar under a balancer, or -1.
func (q *Question) Owner(balancer, avatar int) int {
	if records := q.roster.Rivals[balancer].State.records; avatar < len(records) {
		return int(records[avatar].owner)
	}
	return -1
}
