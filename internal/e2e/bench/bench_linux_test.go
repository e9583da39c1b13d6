package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/armgen/armgen/internal/corpus"
	"github.com/armgen/armgen/internal/e2e/harness"
	"github.com/armgen/armgen/internal/pipeline"
)

// set is one service at one version, as armgen and as AutoRest select it.
type set struct {
	name, folder string
	readme, tag  string
	// resource is a type of the set, and file the spec that declares it.
	resource, file string
}

var sets = []set{{
	name: "S", folder: "kubernetesconfiguration/resource-manager/Microsoft.KubernetesConfiguration/stable/2023-05-01",
	readme: "kubernetesconfiguration/resource-manager/readme.md", tag: "package-2023-05",
	resource: "Microsoft.KubernetesConfiguration/fluxConfigurations@2023-05-01", file: "fluxconfiguration.json",
}, {
	name: "M", folder: "containerservice/resource-manager/Microsoft.ContainerService/aks/stable/2024-09-01",
	readme: "containerservice/resource-manager/Microsoft.ContainerService/aks/readme.md", tag: "package-2024-09",
	resource: "Microsoft.ContainerService/managedClusters@2024-09-01", file: "managedClusters.json",
}, {
	name: "L", folder: "network/resource-manager/Microsoft.Network/stable/2024-05-01",
	readme: "network/resource-manager/readme.md", tag: "package-2024-05",
	resource: "Microsoft.Network/virtualNetworks@2024-05-01", file: "virtualNetwork.json",
}}

const shortRuns, longRuns = 15, 3

// run is a measured generation, and its output folder.
type run struct {
	cost
	out string
}

// generate runs armgen generate into an empty folder, several times. A launcher may stand before it.
func generate(b *testing.B, runs int, launcher []string, args ...string) run {
	out := filepath.Join(b.TempDir(), "out")
	command := slices.Concat(launcher, []string{harness.Armgen(b), "generate", "--out", out, "--module", harness.Module}, args)
	return run{median(runs, func() cost {
		check(b, os.RemoveAll(out))
		return measure(b, b.TempDir(), command...)
	}), out}
}

// BenchmarkRuns prints the tables of docs/performance.md.
func BenchmarkRuns(b *testing.B) {
	clients := besideAutoRest(b)
	all := allOfAzure(b)
	selectors(b)
	scaling(b)
	// These come last: Linux counts this process's own peak of memory toward each child's.
	fmt.Print("\n| run | CPU s | floor, CPU s | ratio |\n| --- | --- | --- | --- |\n")
	besideFloor := func(name string, r run, request pipeline.Request) {
		request.Specs = corpus.Specs(b)
		least := floor(b, request, r.out)
		fmt.Printf("| %s | %.3f | %.3f | %.1f |\n", name, r.cpu.Seconds(), least.Seconds(), ratio(r.cpu, least))
	}
	for i, s := range sets {
		besideFloor(s.name, clients[i], pipeline.Request{Selectors: []string{s.folder}})
	}
	besideFloor("`--all`", all, pipeline.Request{All: true, Examples: pipeline.PutExamples})
}

func besideAutoRest(b *testing.B) (clients []run) {
	fmt.Print("\n| set | generator | CPU s | wall s | MB | Go lines | build, CPU s |\n| --- | --- | --- | --- | --- | --- | --- |\n")
	for _, s := range sets {
		ours := generate(b, shortRuns, nil, "--target", "client", corpus.Specs(b, s.folder))
		theirs := run{out: b.TempDir()}
		theirs.cost = autoRest(b, s, theirs.out)
		// The floor is of the files as they were generated, without what building adds.
		built := b.TempDir()
		check(b, os.CopyFS(built, os.DirFS(ours.out)))
		ourLines, ourBuild := goLines(b, built), buildTime(b, built)
		theirLines, theirBuild := goLines(b, theirs.out), buildTime(b, theirs.out)
		fmt.Printf("| %s | armgen | %v | %d | %.1f |\n", s.name, ours.cost, ourLines, ourBuild.Seconds())
		fmt.Printf("| | AutoRest | %v | %d | %.1f |\n", theirs.cost, theirLines, theirBuild.Seconds())
		fmt.Printf("| | ratio | %.0f | %.0f | %.1f | %.1f | %.1f |\n", ratio(theirs.cpu, ours.cpu), ratio(theirs.wall, ours.wall),
			ratio(theirs.memory, ours.memory), ratio(theirLines, ourLines), ratio(theirBuild, ourBuild))
		clients = append(clients, ours)
	}
	return clients
}

func allOfAzure(b *testing.B) run {
	one := generate(b, longRuns, []string{"taskset", "--cpu-list", "0"}, "--specs", corpus.Specs(b), "--all")
	two := generate(b, longRuns, []string{"taskset", "--cpu-list", "0,1"}, "--specs", corpus.Specs(b), "--all")
	// The manifest has a digest of every file.
	if harness.ReadFile(b, one.out+"/.armgen-manifest") != harness.ReadFile(b, two.out+"/.armgen-manifest") {
		b.Error("the output depends on the number of cores")
	}
	fmt.Printf("\n| `--all` on | CPU s | wall s | MB |\n| --- | --- | --- | --- |\n| one core | %v |\n| two cores | %v |\n", one.cost, two.cost)
	fmt.Printf("| ratio | | %.2f | |\n", ratio(one.wall, two.wall))
	return two
}

func selectors(b *testing.B) {
	fmt.Print("\n| selector | wall s | naming its file, wall s | ratio |\n| --- | --- | --- | --- |\n")
	for _, s := range sets {
		byType := generate(b, shortRuns, nil, "--specs", corpus.Specs(b), s.resource)
		byFile := generate(b, shortRuns, nil, corpus.Specs(b, s.folder, s.file))
		fmt.Printf("| `%s` | %.3f | %.3f | %.2f |\n", s.resource, byType.wall.Seconds(), byFile.wall.Seconds(), ratio(byType.wall, byFile.wall))
	}
}

func scaling(b *testing.B) {
	fmt.Print("\n| targets | spec | CPU s | wall s | MB | Go lines |\n| --- | --- | --- | --- | --- | --- |\n")
	folder := sets[len(sets)-1].folder
	synthetic := tenfold(b, folder)
	for _, targets := range []string{"client", "client,terraform,docs"} {
		once := generate(b, shortRuns, nil, "--target", targets, corpus.Specs(b, folder))
		ten := generate(b, longRuns, nil, "--target", targets, synthetic)
		onceLines, tenLines := goLines(b, once.out), goLines(b, ten.out)
		fmt.Printf("| `%s` | L | %v | %d |\n| | ten times L | %v | %d |\n", targets, once.cost, onceLines, ten.cost, tenLines)
		fmt.Printf("| | ratio | %.1f | %.1f | %.1f | %.1f |\n",
			ratio(ten.cpu, once.cpu), ratio(ten.wall, once.wall), ratio(ten.memory, once.memory), ratio(tenLines, onceLines))
	}
}
