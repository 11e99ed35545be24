# Prints the statement coverage of hand-written code, by package, from a profile.
# A runtime file counts once, as covered by its own tests or through its copy in gen/.
NR > 1 && $1 !~ /_(types|codec)\.go:|gen\/(operations|rules|server\/routes)\.go:/ {
	split($1, at, ":")
	file = at[1]
	sub(/^github.com\/respgen\/respgen\//, "", file)
	split(at[2], lines, /[.,]/)
	shift = sub(/^templates\/(codec|client)\//, "gen/", file) ? 2 : 0 # the header of a copy
	block = file ":" lines[1] + shift "." lines[2] "," lines[3] + shift
	size[block] = $2
	if ($3 > 0) hit[block] = 1
}
END {
	for (block in size) {
		pkg = block
		sub(/\/[^\/]*$/, "", pkg)
		all[pkg] += size[block]
		total += size[block]
		if (block in hit) { covered[pkg] += size[block]; sum += size[block] }
	}
	for (pkg in all) printf "%5.1f%%  %s\n", 100 * covered[pkg] / all[pkg], pkg | "sort -k2"
	close("sort -k2")
	printf "%5.1f%%  of %d statements\n", 100 * sum / total, total
}
