package reduce

import "golang.org/x/sys/cpu"

// instructionSets lists what this processor runs, the best last.
func instructionSets() []instructionSet {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasF16C {
		return nil
	}
	sets := []instructionSet{{"AVX2", &avx2Loops, &avx2Divides}}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ {
		sets = append(sets, instructionSet{"AVX-512", &avx512Loops, &avx512Divides})
	}
	return sets
}
