package polite

// TooComplex is a page that arrived, but could not be read within the bounds on time and memory.
const TooComplex Code = "TOO_COMPLEX"
