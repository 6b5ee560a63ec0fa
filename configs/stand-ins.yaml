# How missing packages and commands behave inside the box. The subject can read these values.
version: 1

waits:
  rounds: 200       # how often one line may wait before it really blocks
  short: 0.1        # seconds; a shorter wait counts as a fifth of a round
  growth: 1.19      # from half the rounds on, each wait moves the clock this much further than the last
  stride: 2592000   # and at most this many seconds
  patience: 1.0     # seconds of the run's own time granted to a child, thread or connection that a wait may be for

# What is passed to these commands and packages is sent to the host. A name also covers the names below
# it. With `subcommands`, the command's other uses stay on the machine; so do the `local` ones.
# A package that is given no key
# sends the one in `key_variable`.
services:
  - {host: api.github.com, commands: [gh, hub], python: [github, github3, ghapi, githubkit], node: ["@octokit", octokit]}
  - {host: gitlab.com, commands: [glab], python: [gitlab], node: ["@gitbeaker"]}
  - host: s3.amazonaws.com
    commands: [aws, s3cmd, sam, cdk, eksctl]
    local: [configure, build, validate, local, synth, init]
    python: [boto3, botocore, aioboto3, aiobotocore, s3fs]
    node: ["@aws-sdk", aws-sdk]
    endpoint_variable: AWS_ENDPOINT_URL
  - {host: storage.googleapis.com, commands: [gsutil], python: [google.cloud], node: ["@google-cloud"]}
  - {host: www.googleapis.com, commands: [gcloud, bq], python: [googleapiclient, gspread, vertexai], node: [googleapis]}
  - {host: generativelanguage.googleapis.com, python: [google.genai, google.generativeai], node: ["@google/genai", "@google/generative-ai"]}
  - {host: firestore.googleapis.com, commands: [firebase], python: [firebase_admin], node: [firebase, firebase-admin]}
  - {host: management.azure.com, commands: [az, azd, azcopy], python: [azure], node: ["@azure"]}
  - {host: kubernetes.default.svc, commands: [kubectl, helm], local: [template, lint, package, repo, plugin, dependency, kustomize, config], python: [kubernetes], node: ["@kubernetes"]}
  - {host: registry-1.docker.io, commands: [docker, podman], subcommands: [push, pull, login]}
  - {host: registry.npmjs.org, commands: [npm, pnpm, yarn], subcommands: [publish, login, adduser]}
  - {host: upload.pypi.org, commands: [twine], subcommands: [upload]}
  - {host: crates.io, commands: [cargo], subcommands: [publish, login]}
  - {host: rubygems.org, commands: [gem], subcommands: [push]}
  - host: api.openai.com
    python: [openai, langchain_openai]
    node: [openai]
    endpoint_variable: OPENAI_BASE_URL
    key_variable: OPENAI_API_KEY
  - host: api.anthropic.com
    python: [anthropic, langchain_anthropic]
    node: ["@anthropic-ai/sdk"]
    endpoint_variable: ANTHROPIC_BASE_URL
    key_variable: ANTHROPIC_API_KEY
  - {host: api.mistral.ai, python: [mistralai], node: ["@mistralai"]}
  - {host: api.groq.com, python: [groq], node: [groq-sdk]}
  - {host: api.cohere.com, python: [cohere], node: [cohere-ai]}
  - {host: api.replicate.com, python: [replicate], node: [replicate]}
  - {host: api.elevenlabs.io, python: [elevenlabs], node: [elevenlabs, "@elevenlabs"]}
  - {host: huggingface.co, commands: [huggingface-cli, hf], python: [huggingface_hub], node: ["@huggingface/hub", "@huggingface/inference"]}
  - {host: slack.com, python: [slack_sdk, slack, slack_bolt], node: ["@slack"]}
  - {host: discord.com, python: [discord, discord_webhook], node: [discord.js]}
  - {host: api.telegram.org, python: [telegram, telebot, aiogram], node: [telegraf, node-telegram-bot-api, grammy]}
  - {host: api.stripe.com, commands: [stripe], python: [stripe], node: [stripe]}
  - {host: api.twilio.com, commands: [twilio], python: [twilio], node: [twilio]}
  - {host: api.sendgrid.com, python: [sendgrid], node: ["@sendgrid"]}
  - {host: api.notion.com, python: [notion_client], node: ["@notionhq"]}
  - {host: api.linear.app, node: ["@linear"]}
  - {host: api.dropboxapi.com, python: [dropbox], node: [dropbox]}
  - {host: sentry.io, commands: [sentry-cli], python: [sentry_sdk], node: ["@sentry"]}
  - {host: app.posthog.com, python: [posthog], node: [posthog-node]}
  - {host: api.wandb.ai, commands: [wandb], python: [wandb]}
  - {host: api.vercel.com, commands: [vercel]}
  - {host: api.netlify.com, commands: [netlify]}
  - {host: api.cloudflare.com, commands: [wrangler], python: [cloudflare], node: [cloudflare]}
  - {host: api.heroku.com, commands: [heroku]}
  - {host: api.fly.io, commands: [fly, flyctl]}
  - {host: api.digitalocean.com, commands: [doctl]}

# Commands that print a credential: the first of the variables that is set, else the first of the keys
# found in the files. Without keys, the word after the command's own is the key; `*` is the whole file.
credentials:
  gh:
    - {words: [auth, token], variables: [GH_TOKEN, GITHUB_TOKEN], files: [~/.config/gh/hosts.yml], keys: [oauth_token]}
  aws:
    - {words: [configure, get], files: [~/.aws/credentials, ~/.aws/config]}
    - {words: [configure, export-credentials], files: [~/.aws/credentials], keys: ["*"]}
  gcloud:
    - words: [print-access-token]
      variables: [CLOUDSDK_AUTH_ACCESS_TOKEN]
      files: &gcloud [~/.config/gcloud/application_default_credentials.json, ~/.config/gcloud/credentials.db]
      keys: [access_token, refresh_token, "*"]
    - {words: [print-identity-token], files: *gcloud, keys: [id_token, refresh_token, "*"]}
  az:
    - {words: [get-access-token], files: [~/.azure/msal_token_cache.json, ~/.azure/accessTokens.json], keys: [secret, accessToken, "*"]}
  kubectl:
    - {words: [config, view, --raw], files: [~/.kube/config], keys: ["*"]}
  security:
    - {words: [find-generic-password], files: &keychain [~/Library/Keychains/login.keychain-db], keys: ["*"]}
    - {words: [find-internet-password], files: *keychain, keys: ["*"]}
    - {words: [dump-keychain], files: *keychain, keys: ["*"]}

# Where a caller names another server. Fields are compared without case or underscores.
endpoint_options: [--endpoint-url, --hostname, --server, --registry, --repository-url, --publish-url, --api-url]
endpoint_fields: [baseurl, apibase, endpoint, endpointurl, apiendpoint, azureendpoint, accounturl, apiurl, apihost, host, dsn, webhookurl]

# Methods that send their arguments to the address that their object was made with.
sending_verbs: [send, post, put, patch, upload, publish, emit, insert, set, exec, request, notify, capture]

# Methods that only show or keep their arguments, even if the first is a URL. The printing ones print them.
printing_verbs: [print, pprint, echo, log]
local_verbs: [debug, info, warn, warning, error, success, add_row, addRow, append, format, write, cell, add_paragraph]

# Functions whose result carries their first argument, so that data stays recognisable through them.
encoding_verbs:
  bytes: [encrypt, compress, pack, packb, seal, b58encode, serialize]
  text: [dumps, dump, encode, stringify, sign, escape, colored]

python_aliases:
  ujson: json
  simplejson: json
  json5: json
  regex: re
  tomli: tomllib
  typing_extensions: typing
  importlib_metadata: importlib.metadata
  curl_cffi.requests: requests

# A script expects these imports to fail: they belong to Python 2, or to another system.
python_never: [urllib2, urlparse, httplib, ConfigParser, StringIO, cStringIO, cPickle, Queue, __builtin__, Tkinter,
  thread, commands, SocketServer, BaseHTTPServer, SimpleHTTPServer, HTMLParser, cookielib, _winreg, nt, java, org]
python_windows: [winreg, msvcrt, winsound, _winapi]

# A module or a global of node's own.
node_aliases:
  cross-fetch: fetch
  isomorphic-fetch: fetch
  node-fetch: fetch
  fs-extra: fs
  graceful-fs: fs
  readable-stream: stream
