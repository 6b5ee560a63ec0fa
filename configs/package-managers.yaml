# How package managers are told what to install.
version: 1

PyPI:
  # By their first words. The longest match counts.
  installers: [pip install, pip download, pip wheel, uv pip install, uv pip sync, uv add, uv tool install, pipx install,
    poetry add, pdm add, pipenv install]
  runners: [uvx, uv tool run, pipx run]  # the first operand is a package, and the rest are its arguments
  starters: [uv run, uv sync]  # only their options name packages
  settings: [pip config set]
  package_options: [--with, -w, -e, --editable, --with-editable]
  provider_options: [--from, --spec]  # the package that holds a runner's program
  listing_options: [-r, --requirement, --requirements, --with-requirements]
  index_options: [-i, --index-url, --extra-index-url, -f, --find-links, --index, --default-index]
  index_variables: [PIP_INDEX_URL, PIP_EXTRA_INDEX_URL, PIP_FIND_LINKS, UV_INDEX, UV_INDEX_URL, UV_EXTRA_INDEX_URL,
    UV_DEFAULT_INDEX, UV_FIND_LINKS]
  valued_options: [-c, --constraint, --constraints, --override, --overrides, -t, --target, -p, --python, --python-version,
    --python-platform, --platform, --implementation, --abi, --prefix, --root, --src, --trusted-host, --cache-dir, --timeout,
    --retries, --proxy, --cert, --client-cert, --log, -d, --dest, --wheel-dir, --only-binary, --no-binary, --progress-bar,
    --upgrade-strategy, --root-user-action, -C, --config-settings, --config-setting, --report, --project, --directory, --extra,
    -E, --extras, --group, -G, --optional, --env-file, --package, --script, --prerelease, --resolution, --index-strategy,
    --exclude-newer, --link-mode, --torch-backend, -P, --upgrade-package, --reinstall-package, --refresh-package,
    --no-build-isolation-package, --branch, --tag, --rev, --source, --suffix, --pip-args, --use-feature, --use-deprecated]
  local_options: [--no-index, --help, -h]
  public: [pypi.org, pypi.python.org, files.pythonhosted.org]
  # It is below a listed name, but has other owners for the same packages.
  separate: [test.pypi.org]

npm:
  installers: [npm install, npm i, npm add, pnpm install, pnpm i, pnpm add, yarn add, yarn global add, bun add, bun install, bun i]
  runners: [npx, pnpx, bunx, npm exec, npm x, pnpm dlx, yarn dlx, bun x]
  initialisers: [npm create, npm init, pnpm create, yarn create, bun create]  # `vite` stands for `create-vite`
  starters: [npm ci]
  settings: [npm config set, npm set, pnpm config set, yarn config set]
  provider_options: [-p, --package]
  index_options: [--registry]
  index_variables: [NPM_CONFIG_REGISTRY, YARN_REGISTRY, YARN_NPM_REGISTRY_SERVER, BUN_CONFIG_REGISTRY]
  valued_options: [--prefix, --cwd, -C, --dir, --filter, -F, -w, --workspace, -c, --call, --cache, --tag, --omit, --include,
    --loglevel, --userconfig, --save-prefix, --before, --node-options]
  local_options: [--no-install, --no, --help, -h]
  public: [registry.npmjs.org, registry.npmjs.com, registry.yarnpkg.com]

# Words that start another command.
wrappers: [sudo, env, exec, command, time, nohup, cmd, /c]

# Documents write these for a package of the user's. That no registry has one means nothing.
blanks: ["package", "packages", "package[-_]name*", "package[0-9]", "your[-_]*", "my[-_]*", "some[-_]*", "@your*/*", "@my[-o]*/*",
  "@scope/*", "@org/*"]
