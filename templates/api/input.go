//go:build respgen

package gen

// AsInput returns a deep copy of item that is fit to be sent back, as if it had
// been built in Go. The copy has its tags and its required lists, even if the
// server left them out. It has no optional member that was null or empty, and none
// that only a server sends, such as "created_by". Any other required member that
// was absent stays absent, and members that have no field are kept.
func AsInput(item Item) Item { return deepCopy(item, true) }

// CloneItem returns a deep copy of item, which has the same JSON.
func CloneItem[T Item](item T) T { return deepCopy(item, false) }
