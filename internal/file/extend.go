package file

// extend takes storage by writing zeros past the end, where the file system cannot reserve it.
func extend(f descriptor, size int64) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	zeros := make([]byte, stageSize)
	for at := info.Size(); at < size && err == nil; at += stageSize {
		_, err = f.WriteAt(zeros[:min(stageSize, size-at)], at)
	}
	return err
}
