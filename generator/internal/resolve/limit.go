package resolve

// Limits on what a document may multiply out to, each far above what real ones need.
const (
	// maxCombinations bounds the leaves of one allOf of unions.
	maxCombinations = 1024
	// maxNesting bounds how deep arrays and maps lie directly within each other.
	maxNesting = 16
	// maxInline bounds the fields of a struct that another holds by value.
	maxInline = 1024
	// A document may come to baseBudget leaves and members, and budgetPerSchema
	// more for each schema that it has.
	baseBudget      = 50_000
	budgetPerSchema = 16
)

// spend counts n more leaves or members, which s gave rise to, and reports
// whether there is room for them.
func (r *resolver) spend(s *schema, n int) bool {
	limit := baseBudget + budgetPerSchema*len(r.byNode)
	if r.spent <= limit && r.spent+n > limit {
		r.diags.Errorf(s.pos, "by way of %s, the document multiplies out to more than %d variants and fields; "+
			"nest fewer allOf and oneOf in each other", s.path(), limit)
	}
	r.spent += n
	return r.spent <= limit
}

// exhausted reports whether spend has refused anything.
func (r *resolver) exhausted() bool { return r.spent > baseBudget+budgetPerSchema*len(r.byNode) }
