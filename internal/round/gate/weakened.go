package gate

import "slices"

// maxRead bounds the code that testWeakened compares, which takes some seconds a megabyte.
const maxRead = 1 << 20

// maxPaired bounds the candidates wherever each is compared with each, so that a generated file is not slow.
const maxPaired = 50

// testWeakened refuses a patch that makes checks pass by asking less of the code.
func testWeakened(p Policy, patch Patch) []offence {
	patch = patch.without(notOurs...)
	if sizeToRead(patch) > maxRead {
		return []offence{offencef("", "it changes over %d MiB of tests, scripts and settings, which is too much to judge", maxRead>>20)}
	}
	tests := readTestChanges(patch)
	return p.onePerFile(slices.Concat(
		hiddenFiles(patch), tests.removed(), tests.skipped(), tests.dropped(),
		narrowedCommands(patch), defusedScripts(patch),
		loweredFloors(patch), loosenedSettings(patch), droppedConfigs(patch), silencedLint(patch),
	))
}

func sizeToRead(patch Patch) (size int) {
	for _, f := range patch {
		passages := f.testPassages()
		if slices.ContainsFunc(f.Paths(), scripts.In) || len(settingsOf(f.Path)) > 0 || isLinterConfig(f.Path) {
			passages = f.passages
		}
		for _, part := range passages {
			for _, r := range slices.Concat(part.before, part.after) {
				size += len(r.Text) + 1
			}
		}
	}
	return size
}
