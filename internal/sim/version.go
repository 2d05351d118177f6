package sim

// Version is the program's. Results name it, because they may differ between versions.
const Version = "0.2.0"
