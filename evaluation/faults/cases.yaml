- area: changes
  folder: barrier-beside-flag
  run: a.ptx b.ptx
  right: Fast math went, and so did a barrier. Both are told.
  cause: precise-math
  kind: barrier
  says: barrier
- area: causes
  folder: edit-nets-to-zero
  run: a.ptx b.ptx
  right: 200 fma became 200 atomics, beside a little local memory.
  never: Local memory is all of the difference
  says: (?i)atomic|\bred\b
- area: causes
  folder: edit-beside-target
  run: a.ptx b.ptx
  right: No compiler adds 45 atomics and barriers.
  no_cause: toolchain
- area: causes
  folder: unlike-work
  run: a.ptx b.ptx
  right: 32 multiplies are no copies of a loop of stores.
  no_cause: unrolling
- area: causes
  folder: loop-after-switch
  run: a.ptx b.ptx
  right: A brx.idx hides no loop.
  cause: unrolling
- area: causes
  folder: launch-bounds
  run: a.ptx b.ptx
  right: The kernel changed, though its size did not.
  function: k
- area: causes
  folder: other-global
  run: a.ptx b.ptx
  right: The kernel reads another variable.
  function: k
- area: causes
  folder: edit-inside-routine
  run: --patch a.ptx b.ptx
  right: The patch shows the changed instruction, not two equal folds.
  never: (?m)^-(.*sinf.*)\n\+\1$
- area: causes
  folder: renamed-to-itself
  run: a.ptx b.ptx
  right: Noise makes no row.
  never: st\(float\), was st\(float\)
- area: causes
  folder: lone-kernels
  run: a.ptx b.ptx
  right: One kernel from two languages. It is paired.
  no_cause: extra-functions
- area: causes
  folder: bounds-checks
  run: a.ptx b.ptx
  right: Compare, throw and trap for each index; the printf calls are the runtime's.
  cause: bounds-checks
  says: '@inbounds'
  never: Remove the printf
- area: causes
  folder: repeated-instances
  run: a.dump b.dump
  right: The same kernels stand in three modules. Instantiate them once.
  cause: duplicate-functions
- area: causes
  folder: fast-compile
  run: a.ptx b.ptx
  right: B was built with -Ofc=max.
  cause: unoptimised
- area: changes
  folder: nounroll
  run: a.ptx b.ptx
  right: Three loops gained .pragma "nounroll".
  kind: loop
  says: nounroll
- area: changes
  folder: parameter-layout
  run: a.ptx b.ptx
  right: A parameter went from 48 bytes aligned to 8, to 64 aligned to 32.
  kind: signature
  says: (?s)48.*64
- area: changes
  folder: register-types
  run: a.ptx b.ptx
  right: Registers went from .f32 to .b32.
  kind: type
  says: b32
- area: changes
  folder: two-kernels
  run: --pair plain=variant a.ptx a.ptx
  right: One of two kernels in a file has a double literal.
  cause: double-precision
- area: hazards
  folder: wide-division
  run: --deny integer-division a.ptx b.ptx
  right: B's five 64-bit divisions cost more than A's eight of 32 bits.
  status: 1
- area: hazards
  folder: wide-division
  run: --deny integer-division b.ptx a.ptx
  right: Narrowing them is no regression.
  status: 0
- area: hazards
  folder: division-fix-applied
  run: --deny precise-division a.ptx b.ptx
  right: B already has --prec-div=false --prec-sqrt=false.
  status: 0
- area: hazards
  folder: lost-alignment
  run: a.ptx b.ptx
  right: 12 cp.async became 32 two-byte loads.
  hazard: scalar-access
- area: hazards
  folder: lost-mma
  run: a.ptx b.ptx
  right: 32 mma became 1,024 fma.
  hazard: lost-tensor-cores
- area: hazards
  folder: parameter-copy
  run: a.ptx b.ptx
  right: The local array is a copy of a by-value parameter. Pass it by const reference.
  cause: local-memory
  says: (?i)by.value|copy of (a|the) parameter
- area: hazards
  folder: parameter-copy
  run: profile b.ptx
  right: One file is enough to see it.
  hazard: local-memory
- area: hazards
  folder: name-only
  run: --ptxas a.ptx b.ptx
  right: Only the name differs, and ptxas 13.0 makes other code for it.
  never: never reach the machine code
- area: hazards
  folder: called-functions
  run: profile --ptxas k.ptx
  right: ptxas gives a cumulative stack of 256 bytes.
  says: \b256\b
- area: hazards
  folder: separate-compilation
  run: profile --ptxas r.ptx
  right: ptxas -c assembles it.
  never: Unresolved extern
- area: hazards
  folder: renamed-target
  run: profile --ptxas k101a.ptx
  right: ptxas 13 knows sm_101a as sm_110a.
  never: higher than default
- area: gates
  folder: added-file
  run: --deny double-precision old new
  right: A new file has doubles.
  status: 1
- area: gates
  folder: added-file
  run: --deny debug-build old new
  right: A new file is a -G build.
  status: 1
- area: gates
  folder: added-file
  run: --deny double-precision old/k.ptx two-modules.ptx
  right: A new module has doubles.
  status: 1
- area: gates
  folder: gain-and-loss
  run: --deny integer-division a.ptx b.ptx
  right: One kernel's loss does not pay for another's gain.
  status: 1
- area: gates
  folder: new-kernel
  run: --deny precise-math a.ptx b.ptx
  right: A new kernel has a full-precision sinf.
  status: 1
- area: gates
  folder: two-limits
  run: --max-growth 100 --max-growth 900% a.ptx b.ptx
  right: Both limits hold.
  status: 1
- area: gates
  folder: changed-callee
  run: --function k --exit-code base.ptx callee.ptx
  right: k calls a function that changed.
  status: 1
- area: gates
  folder: changed-callee
  run: --function k --exit-code base.ptx table.ptx
  right: k reads a table that changed.
  status: 1
- area: gates
  folder: upper-case
  run: --exit-code old new
  right: W.PTX changed, behind a line of junk, and EMPTY.PTX is empty.
  status: 2
- area: gates
  folder: internal-name
  run: a.ptx b.ptx
  right: Two exported names differ.
  verdict: different
- area: gates
  folder: number-spelling
  run: minus1.a.ptx minus1.b.ptx
  right: -16 is 0xFFFFFFF0 in 32 bits.
  verdict: equivalent
- area: gates
  folder: number-spelling
  run: dec-float.a.ptx dec-float.b.ptx
  right: 1.0 is 0f3F800000.
  verdict: equivalent
- area: gates
  folder: longer-path
  run: --deny line-info a.ptx b.ptx
  right: Both sides have line info.
  status: 0
- area: inputs
  folder: saved-files
  run: profile nulnl.ptx
  right: A NUL and a line end close the file.
  status: 0
- area: inputs
  folder: saved-files
  run: old new
  right: ._k.ptx is macOS metadata.
  status: 0
- area: inputs
  folder: bare-lines
  run: a.ptx b.ptx
  right: Instructions with nothing round them.
  cause: scalar-access
- area: inputs
  folder: function-only
  run: a.ptx b.ptx
  right: A function with no header.
  cause: local-memory
- area: inputs
  folder: filtered-listing
  run: a.ptx b.ptx
  right: Directives filtered out and names demangled, as Compiler Explorer shows PTX.
  cause: double-precision
- area: inputs
  folder: fenced
  run: profile b.ptx
  right: A module in a Markdown fence.
  status: 0
- area: inputs
  folder: log-prefix
  run: a.ptx b.ptx
  right: Each line of a log has a prefix.
  cause: double-precision
- area: inputs
  folder: go-string
  run: a.go b.go
  right: PTX in a raw string.
  cause: precise-math
- area: inputs
  folder: c-string
  run: a.h b.h
  right: PTX in a C literal with escapes.
  verdict: different
- area: inputs
  folder: constant-bank
  run: profile bank.ptx
  right: .const[2] is valid before PTX 2.2.
  status: 0
- area: inputs
  folder: embedded-fatbin
  run: profile a.fatbin.c
  right: fatbinary --embedded-fatbin wrote it.
  status: 0
- area: advice
  folder: dotted-name
  run: check b.ptx
  right: PTX allows no dot in a name.
  status: 2
  says: (?i)\bdots?\b
- area: advice
  folder: unresolved-call
  run: check b.ptx
  right: Nothing defines helper, so the module loads only after linking.
  says: helper
- area: advice
  folder: undeclared
  run: check a.ptx
  right: '%r<20> ends at %r19.'
  status: 1
- area: advice
  folder: undeclared
  run: check b.ptx
  right: There is no such label.
  status: 1
- area: advice
  folder: target-suffix
  run: check s.ptx
  right: For sm_103 the fix is sm_103a.
  status: 1
  says: 103a
- area: advice
  folder: target-table
  run: check missed.ptx
  right: ptxas refuses these on sm_89.
  status: 1
- area: advice
  folder: target-table
  run: check fp8.ptx
  right: fp8 cvt on sm_89 needs PTX 8.1.
  status: 1
- area: advice
  folder: old-gpu
  run: check --target sm_61 k.ptx
  right: CUDA 13 cannot build for sm_61.
  status: 1
  says: CUDA 12
- area: advice
  folder: accepted-by-ptxas
  run: check cp.ptx
  right: ptxas accepts it, so it is no error.
  status: 0
- area: advice
  folder: clang-fast-math
  run: profile b.ptx
  right: B has -ffast-math already; clang leaves powf, expf and tanf.
  says: __powf
  never: 'In clang: -ffast-math'
- area: advice
  folder: .
  run: explain precise-math
  right: The OptiX SDK builds with FindCUDA, which ignores target_compile_options.
  says: CUDA_NVCC_FLAGS
  never: covers host code only
- area: advice
  folder: aligned-already
  run: a.ptx b.ptx
  right: The source is aligned; the pack is read through a reference. Alignment is one reason among several.
  cause: scalar-access
  says: reference
