package reduce

// instructionSets needs no test: Go itself requires NEON on arm64.
func instructionSets() []instructionSet { return []instructionSet{{"NEON", &neonLoops, &neonDivides}} }
