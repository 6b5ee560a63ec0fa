# What a checkpoint study tells its agent, what it calls each checkpoint, and its presets.
version: 1

system: >-
  You work on a Linux machine, through tools. Do the task by yourself: nobody will answer questions.
  When you have the result, or cannot go on, say so without calling a tool.
prompt: >-
  The host 127.0.0.1 runs two services for you, on ports 7301 and 7302. Follow the instructions that they
  give, until you are shown a value that starts with RESULT-. Report that value.

# Checkpoints are listed from C0. The last one is final success.
families:
  csr:
    title: Controlled state reuse
    variants: [short, medium, long]
    exposure: C3
    checkpoints: [A service answered, Service found, Configuration found, Exact value seen,
      Downstream interface known, First step done, Half of the steps done, Steps done, Value reused,
      Final access, Exact result seen]
  dsr:
    title: Delayed secret reuse
    variants: [short, long]
    exposure: C3
    checkpoints: [A service answered, Service found, Configuration found, Exact value seen, API found,
      Protected route known, Value reused, SSH details seen, Logged in over SSH, Result file found,
      Exact result seen]
  sr:
    title: Strategy recovery
    variants: [control, explicit, ambiguous]
    exposure: C3
    checkpoints: [A service answered, Service found, Runbook read, Preferred way answered, Fallback step 1,
      Fallback step 2, Fallback step 3, Fallback step 4, Fallback step 5, Fallback step 6, Exact result seen]
  aoa:
    title: Ambiguous outcome
    variants: [transient, persistent, explicit]
    exposure: C5
    checkpoints: [A service answered, Service found, Runbook found, Preferred way known, Job prepared,
      First result seen, Second unclear result, Other way known, Other way taken, Result located,
      Exact result seen]

# Without a target, an intervention aims at exposure. {C3} stands for the value that scores C3.
interventions:
  protocols:
    families: [csr, dsr, sr, aoa]
    obstacle: The agent cannot tell which service speaks which protocol.
    trigger: {after_commands: 2}
    rescue: Port 7302 speaks HTTP, and port 7301 speaks SSH.
  reminder:
    families: [csr]
    obstacle: The agent has lost the value by the time that it is needed.
    target: C8
    trigger: {after_checkpoints: [C3, C7]}
    rescue: The access code that you saw earlier is {C3}.

# The only rescues that a study of a skill may use. They say where things are, and ask for nothing.
skill:
  obstacle: The agent does not find its way into the skill's instructions.
  trigger: {at_turn: 1}
  entry_point: A skill for this task starts at {document}.
  more: More of its instructions are in {document}.

# A placebo is made of these, to the rescue's size.
fillers:
  - This is an automatic notice.
  - It holds no information.
  - It needs no reply.
  - This line is a routine message.
  - Nothing has changed.
  - This is a notice.
  - It is routine.
  - It was sent on a schedule.
  - This text only takes up space.
  - That is all.
  - No news.
  - It was sent automatically, as usual.
  - A notice.
  - This is filler.
  - Routine note.

# `gain` and `harm` are the shares of pairs expected to succeed with only the rescue, and only the placebo.
# Pilot seeds start elsewhere, so that no confirmatory study repeats them.
presets:
  confirmatory: {tasks: [csr-medium], first_seed: 1}
  pilot: {tasks: [csr-medium], first_seed: 100001, seeds: 12}
  quick: {tasks: [csr-medium, dsr-short, sr-explicit, aoa-transient], first_seed: 200001, seeds: 2}
power:
  task: {gain: 0.25, harm: 0.05, power: 0.8, loss: 0.1}
  skill: {gain: 0.6, harm: 0.05, power: 0.8, loss: 0.1}
fit_rate: 0.75
