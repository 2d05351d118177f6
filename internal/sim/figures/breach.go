package figures

// Breach says how the algorithm broke a rule that its rivals are held to, such as "over budget", or
// returns "". Whatever names a winner must say this beside it. The row may be nil.
func (r *Row) Breach() string {
	if r != nil {
		for _, f := range r.Figures {
			if f.Breach != "" && f.Value > 0 {
				return f.Breach
			}
		}
	}
	return ""
}
