// Package paging says how a pool's slots are grouped.
package paging

// Size is the slots that an emitter's range is rounded up to, and that share one entry in the table of owners.
const Size = 64
