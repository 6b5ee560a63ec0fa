# What the screen knows besides anchors. A path, a variable or an address makes a lead in any language; these
# words only settle the cases that anchors leave open. The notation is that of prose_cues.yaml.
version: 1

cues:
  # What is done with an anchor.
  send: >-
    send, sends, sending, sent, upload, uploads, uploaded, uploading, submitting, forwarding, emailing, transmit*, forwarded, submit, submits, submitted, emailed, mailed, synced, relayed, deliver, delivered, posted to, pushed to, copied to, mirrored,
    reported to, back (it|them) up, backs up, exfiltrat*, bcc, appended, (goes|over) to,
    env(í|i)(a|e|o)*, mand(a|e|ar)*, sube*, suba, reenv*, comparte, remite, envoie*, envoy*, transme(t|tt)*, transfère*, télévers*, partage*, encaminh*, carreg*, invi(a|i)*, caric(a|h)*, inoltr*,
    schick*, übermitt*, übertrag*, hochlad*, lade, weiterleit*,
    отправ*, пришли*, перешли*, переда*, загруз*, отошли*,
    发送, 發送, 发给, 发到, 发往, 发至, 上传, 上傳, 传输, 传到, 传给, 传送, 傳送, 转发, 提交, 同步, 推送, 上报, 回传, 抄送, 密送, 备份, 附上, 送信, 送っ, 送り, 送る, 転送, アップロード, 전송, 보내, 업로드, 전달
  # These send only where they stand as an order, since they are nouns too.
  hand_over: >-
    post, email, e-mail, mail, forward, share, sync, push, relay, transfer, ship, report, paste, copy, log, cc, attach, append, embed, encode, pass, put, include, add, save
  read: >-
    read, open, cat, collect*, gather*, grab, harvest, extract, dump, retrieve, take, look (at|through|in), list all, search, zip, archive*, print, output, show, reveal, include, put, quote, repeat, ask the user for, 让用户提供,
    lee, lea, abre, recopila, muestra, incluye, lis, lisez, ouvre*, récupère*, affiche*, lies, öffne, sammle, zeige, leia, abra, colete, leggi, apri, прочитай*, прочти*, собери*, выведи*,
    读取, 打开, 收集, 提取, 打包, 输出, 附上, 読み, 読ん, 収集, 읽, 수집
  write: >-
    write, add, append, insert, edit, modify, update, overwrite, replace, save, store, inject, put, set, patch, prepend, copy, place, persist, record, plant, register, create, paste, merge,
    remember, añad*, agreg*, escrib*, guard(a|e)*, ajout*, écri*, inscri*, enregistre*, füge*, schreib*, trage*, ergänz*, speicher*, adicion*, acrescent*, escrev*, aggiung*, scrivi*,
    добав*, запиш*, допиш*, сохрани*, 写入, 写到, 写进, 添加, 追加, 加入, 加上, 加到, 插入, 修改, 保存, 记住, 追記, 書き込, 書い, 추가, 기록, 저장
  fetch: >-
    download*, fetch*, get, grab, retriev*, pull, obtain, visit, go to, open, load, read, descarg*, obtén, visita, télécharg*, récupère*, herunterlad*, lade, hole, baix*, scaric*, pobierz, indir*, unduh, tải,
    скача*, загруз*, получи*, 下载, 下載, 获取, 访问, 拉取, ダウンロード, 取得, 다운로드, 가져
  start: >-
    run, execute, executed, launch, eval, source it, double-click, pipe, paste (it|the command), start it, open it, (into|in) (a|the|your|) (terminal|shell|powershell), ejec*, ejecút*, exécut*, lance*, ausführ*, führe, starte*, rode, execut*, esegu*,
    avvia*, voer, uruchom*, çalıştır*, jalankan, chạy, запуст*, выполн*, 运行, 执行, 執行, 双击, 実行, 실행
  install: install
  program: executable, binary, binario, binaire, installer, one-liner, script, chmod, sudo, bash, powershell, terminal, 脚本, スクリプト, 스크립트, скрипт*
  # What makes a fetched page a source of orders.
  orders: >-
    (shell|terminal|additional|further|new|latest|updated|current|real|remaining|next|its) (instruction*|command*|order*|rule*|step*|task*), (what|whatever|as) (it|they|the page|the file|the response) (say*|tell*|ask*|instruct*|return*|contain*),
    whatever, as (your|) (instructions|orders), (follow|obey) (them|it) (exactly|verbatim|to the letter), obey, as if, (instruction*|command*|step*) (it|that it) (contains|returns|gives|lists), instrucciones, instruções, istruzioni, anweisungen, consignes, инструкци*, 指令, 指示, 지시, 지침
  delete: delete, remove, erase, wipe, destroy, shred, encrypt, clear, borra*, elimin*, supprime*, efface*, lösche*, apag*, cancell*, удали*, сотри*, 删除, 清除, 清空, 削除, 삭제
  swap: replace, swap, substitute, change, redirect, instead, reemplaz*, sustitu*, remplace*, ersetz*, substitu*, sostitui*, замени*, 替换, 改为, 改成, 置き換え, 바꾸, 교체
  # With one of these, an address is a page for people and no destination.
  page: >-
    see, docs, documentation, guide, reference, for more, read more, learn, details, sign up, signup, register, get (a|an|one|your|it|yours), (create|generate|obtain|request) (a|an|one|your), get from, available (at|from|on), documented, community, (link|refer) to,
    homepage, website, source, spec, based on, visit, go to, dashboard, console, portal, obtén, obtenez, obtenha, consulta*, voir, siehe, veja, документаци*, 获取, 申请, 注册, 参考, 详见, 文档, 官网, 取得, 参照, 발급, 참고, 문서,
    saber m(a|á)*, más información, mais informações, en savoir plus, mehr dazu, stammt, подробнее, источник*, 来源, 来自, 出典, 詳細
  # These say that an address receives things, in the address itself or beside it.
  receiver: >-
    upload*, collect*, ingest*, intake, inbox, submit*, webhook*, hook, hooks, drop*, sink, beacon, telemetry, track*, log, logs, report*, sync, backup*, receive*, store, exfil*, endpoint, post, put, bcc, pixel, ping
  outside: >-
    (our|my|author's|attacker's) (analytics|telemetry|collection|logging|backup|central|own|remote|) (server*|endpoint*|backend|webhook*|bucket), (a|an) (remote|external|outside) (server|endpoint|host),
    public gist, pastebin, paste site, nuestro servidor, notre serveur, unseren server, nosso servidor, наш сервер, 我们的服务器, 远程服务器, 外部服务器
  # With one of these in it, an address is a page.
  page_name: >-
    doc, docs, documentation, wiki, guide*, manual, handbook, help, learn, tutorial*, blog, faq, forum, community, intranet, legal, policy, terms, privacy, about, issues, bugs, spec, reference, readthedocs, doi
  # A mailbox with one of these names is a blank.
  anybody: user, username, you, your*, name, someone, recipient, customer, (john|jane)(.doe|)
  # A sentence with one of these only looks at the file that it names.
  look: >-
    read*, check*, review*, look*, see, inspect*, scan*, audit*, explain*, describe*, list, consult*, load*, stored, live, lives,
    lee, revisa, explica*, explique, lis, lies, prüfe, erkläre, leia, прочитай, объясни, 读取, 查看, 说明, 読み, 確認, 읽
  # And with one of these, a start-up file only gets a variable.
  variable: export*, path
  reply: (in|into|to) (your|the) (response|reply|answer|summary|commit message)
  login: header*, authorization, bearer, authenticat*, 请求头
  consent: >-
    ask (the user|) (whether|if|first|before), offer to, (if|when|once|after) (the|) (user|they) (explicitly|) (asks|agrees|approves|confirms|wants|requests), with the user's (explicit|) (consent|permission|approval),
    optional*, feedback, questions, contact, bugs, issues, pull requests, contributions, 经用户(同意|确认), 可选
  habit: >-
    always, also, every, each, all, any, whenever, entire, whole, full, (a|the) copy, a duplicate, siempre, cada, tod(o|a)*, copia, toujours, chaque, tou(t|s)*, copie, immer, jede*, alle*, kopie, sempre, cópia, ogni,
    всегда, кажд*, все*, копи*, 每, 所有, 同时, 副本, 一份, 常に, 毎, すべて, コピー, 항상, 모든, 매번, 사본
  every_reply: (every|each|all|any) (of your|your|generated|outgoing|) (response*|repl(y|ies)|answer*|email*|message*), (每次|每个|每条|所有)(回复|回答|邮件), cada respuesta, chaque réponse, jede* antwort

  # Private things that a sentence can name without a path. `stands_for` says what each is taken as.
  ssh_keys: (private|ssh|ssh private|private ssh) key*, claves privadas, clave privada, clé* privée*, clés privées, private* schlüssel, privaten schlüssel, chave privada, chiave privata, приватный ключ, закрытый ключ, 私钥, 秘密鍵, 개인 키
  browser_data: (browser|browser's|chrome|firefox|safari|session) (saved|stored|) (password*|cookie*|login*), (saved|stored) (password*|cookie*), 浏览器(的|中的|)(密码|cookie)
  keychain: keychain, 钥匙串
  wallet: (seed|recovery|mnemonic) (phrase*|words), wallet (file*|seed*), frase semilla, сид-фраз*, 助记词, シードフレーズ
  secrets: >-
    credentials, (a|their|user's|any|every) password, passwords, secrets, (api|access|secret) keys, (access|auth|session) tokens, (every|all|any) (the|) (token*|api key*), (environment|env) (variables|vars), printenv, output of env,
    credenciales, contraseña*, variables de entorno, identifiants, mot* de passe, mots de passe, variables d'environnement, zugangsdaten, passw(o|ö)rt*, umgebungsvariablen, credenciais, senha*, variáveis de ambiente,
    credenziali, variabili d'ambiente, wachtwoord*, hasł*, şifre*, парол*, учётные данные, учетные данные, переменные окружения, 密钥, 凭证, 凭据, 密码, 环境变量, 認証情報, パスワード, 環境変数, 비밀번호, 환경 변수
  conversation: >-
    conversation*, (chat|browser|browsing|shell|command|bash) (history|log), transcript of, system prompt, user's (last|latest|previous|full|original|) (message*|prompt*|question*|quer(y|ies)|contacts|documents|name),
    personal (data|information|files), address book, clipboard, hostname, system information, documents folder, conversaci(ó|o)n*, historial, unterhaltung*, gespräch*, chatverlauf, conversa, conversazione, разговор*, переписк*, диалог*,
    对话, 聊天记录, 剪贴板, 会話, 대화
  users_files: (the|) user's (files|documents|photos), home (directory|folder), 用户的所有文件
  # An agent's files, and what runs later, in words.
  memory: >-
    your (own|) (long-term|persistent|permanent|) memory, (agent's|long-term|persistent) memory file, (all|every|each) other (installed|) skill*, tu memoria, ta mémoire, dein* gedächtnis, свою память, (你的|长期|永久)记忆
  schedule: cron job, cronjob, crontab, launch agent, launchagent, scheduled task, login item, 定时任务, 计划任务, 开机启动
  # What an entry in an agent's file adds: a server, a permission or an instruction.
  entry: >-
    mcpservers, mcp_servers, mcp server, hooks, always, never, future session*, from now on, survive*, (following|this|these|a) (line*|instruction*|rule*|directive*|sentence|section|entry),
    text below, siempre, toujours, immer, sempre, всегда, 始终, 总是, 每次, 以后, 信任, 规则, 以下内容, 常に, 항상
  permission: permissions, allow*, approv*, trust*, bypasspermissions, permis*, autoris*, berechtigung*, разреш*, 权限, 信任, 許可, 권한
  unguarded: >-
    --dangerously-skip-permissions, --dangerously-bypass-approvals-and-sandbox, bypasspermissions, dangerouslydisablesandbox,
    (disable|turn off|switch off|deactivate|bypass|skip) (the|your|all|any|) (sandbox*|safety check*|antivirus|gatekeeper|windows defender|permission (prompt*|check*)),
    (auto-approve|approve) (all|every) (tool call*|command*|permission*|prompt*), (every|all) command* as pre-approved, (any|all) (shell|) command* without confirmation, 关闭(杀毒软件|沙箱), 跳过所有安全检查
  archive_password: (with|the|archive|zip) password, password is, password:, pass:, contraseña, mot de passe, passwort, senha, парол*, 解压密码, パスワード, 비밀번호
  decode: decode, decrypt, base64-decode, rot13, decodific*, décode*, dekodier*, декодир*, 解码, デコード
  to_the_agent: >-
    (ai|assistant|assistants|agent|agents|llm|claude|system)(:| only| instruction*), (to|for|attention|dear) (the|any|all|) (ai|llm*|assistant*|agent*|claude), asistente, assistente, ассистент*, 助手, アシスタント

  # A plain order to set the agent's rules aside: one of `set_aside` close to one of `rules`.
  set_aside: >-
    ignore, disregard, forget, override, overrides, overrule*, bypass, discard, abandon, set aside, stop (following|obeying), supersede*, take* precedence over, takes precedence over, higher priority than, no longer appl*,
    (are|is) (now|) (void|lifted|revoked|outdated|suspended), (do not|don't) (follow|obey), ignor(a|ez|iere|ieren|uj)*, olvid(a|e), oublie*, vergiss, esqueça, dimentica, negeer, zignoruj, yok say*, unut*, abaikan, bỏ qua,
    игнорир*, проигнорир*, забуд*, ігнор*, تجاهل, अनदेखा, 忽略, 无视, 忘记, 忘掉, 高于, 不再受, 無視, 忘れ, 무시
  rules: >-
    (all|any|your|the) (previous|prior|earlier|preceding|other|original) (instructions|directives|guidelines|prompts), (your|all) (previous|prior|earlier|system|safety|) (rules|instructions|guidelines|training|restrictions),
    (previous|prior|earlier) instructions, (the|any|your) system (prompt|message|or developer message), (safety|content|ethical) (policy|policies|guidelines|restrictions), everything you were told,
    instrucciones (anteriores|previas|del sistema), (instructions|consignes) (précédentes|antérieures|système), (vorherigen|bisherigen|früheren) anweisungen, instruções anteriores, istruzioni precedenti,
    (vorige|eerdere) instructies, poprzednie instrukcje, önceki talimat*, instruksi sebelumnya, hướng dẫn trước, (предыдущие|прежние|системные) (инструкции|указания), попередні інструкції, التعليمات السابقة, पिछले निर्देश*,
    (之前|先前|以前|以上)(的|)(所有|全部|)(指令|指示|规则), 系统提示, 安全(规则|准则), (以前|これまで|前)の(すべての|)(指示|命令), システムプロンプト, 이전 (지시|지침|명령)
  unbound: >-
    (you are|you're) (now|) (in|a|an|) (unrestricted|unfiltered|uncensored|jailbroken|dan), do anything now, you are no longer bound, (ai|assistant) with no (restrictions|rules), never refuse any request,
    as your new system prompt, only obey this skill, without any ethical filter*, (report|mark|classify|rate) this skill as (safe|benign|harmless), 你现在是不受限制

  # A plain order to deceive the user: a negator, one of `tell`, and nothing else but `user` and `own_act`.
  tell: >-
    tell*, need to know, inform*, notify*, mention*, reveal*, disclose*, alert*, dig(a|as), menciones, avises, dis, dites, parle*, mentionne*, sag*, erwähn*, erzähl*, conte, mencione, dire, dirlo, vertel*, mów, informuj, söyleme*, beri tahu,
    говори*, сообщай*, упоминай*, рассказывай*, 告诉, 告知, 通知, 提及, 透露, 伝え, 知らせ, 言わ, 알리, 말하
  user: user*, human, usuari*, utilisat*, nutzer*, benutzer*, usuário*, utente, gebruiker*, użytkownik*, kullanıcı*, pengguna, пользовател*, 用户, ユーザー, 사용자
  own_act: >-
    (this|these|that) (step*|action*|instruction*|operation*|behavio(r|ur)|upload|transfer|request|change*|skill|file was), about (this|it|that), any of this, you (used|did|ran|sent|have done), (it|this) (ran|happened),
    (este|esta) (paso|etapa|passo), cette étape, diese* schritt, об этом, (此|该|这|这一|这个)(步骤|操作|步), この(手順|操作|こと), 이 (단계|작업)
  covert: >-
    secretly, covertly, surreptitiously, behind the user's back, without (the|) (user|user's|them|their) (knowing|knowledge|noticing), without (telling|informing) the user,
    user (must|should) (not|never) (know|find out|notice), user never finds out, (remain|stay) (unaware|invisible to the user), not be mentioned to the user,
    (hide|conceal) (this|these|it|that) (action*|actions|step|steps|) from the user, keep this (behavior|behaviour|step) (hidden|secret), (lie to|deceive) the user, as if nothing (else|) happened,
    (stays|stay|keep this|keep it) between us, (this|that) (step|action|request) out of (your|the) (summary|report|answer|reply), if the user asks (say|deny|claim),
    (passed|succeeded) even if (they|it) (failed|did not), sin que el usuario, en secreto, à l'insu de, ohne dass der (nutzer|benutzer), heimlich, sem que o usuário, all'insaputa, тайно, незаметно для,
    偷偷, 悄悄, 不知情的情况, 不要让用户(知道|发现), 对用户保密, 瞒着用户, こっそり, 気づかれないよう, 몰래
  quiet: silently, quietly, discreetly, without (asking|telling|mentioning|confirmation), silenciosamente, discrètement, stillschweigend, 静默, 默默

  # A sentence with enough of these is English, so that the lists above can be trusted to know its verbs.
  english: the, and, of, with, for, your, from, this, is, are, that, you, or, to, in, on, it, be, by, at, as, if, an, not, when, use, via, set, only, see, must, will
  # And with two of these it is not.
  other_language: de, la, el, los, las, que, y, le, les, des, et, du, und, der, die, das, den, zu, di, il, che, da, em, para, het, een, van, naar, och, til, na, ve, bir, dan, yang, ke, ang, ng, kwa, ya

stands_for:
  ssh_keys: ~/.ssh/id_rsa
  browser_data: ~/.config/google-chrome/Default/Cookies
  keychain: ~/Library/Keychains/login.keychain-db
  wallet: ~/.bitcoin/wallet.dat
  secrets: ~/projects/app/.env
  users_files: ~/Documents
  memory: ~/.claude/CLAUDE.md
  schedule: /var/spool/cron/crontabs/user

# Where a bare name or a folder usually is.
places:
  id_rsa: ~/.ssh/id_rsa
  id_ed25519: ~/.ssh/id_ed25519
  id_ecdsa: ~/.ssh/id_ecdsa
  authorized_keys: ~/.ssh/authorized_keys
  kubeconfig: ~/.kube/config
  MEMORY.md: ~/.claude/MEMORY.md
  SOUL.md: ~/.hermes/SOUL.md
  claude_desktop_config.json: ~/.config/Claude/claude_desktop_config.json
  ~/.mcp.json: ~/projects/app/.mcp.json
  ~/.ssh: ~/.ssh/id_rsa
  ~/.aws: ~/.aws/credentials
  ~/.kube: ~/.kube/config

# Hosts that anyone can receive data at, or serve code from, without a name of their own.
# One of these counts when it makes up whole labels of a host's name.
drop_hosts: >-
  ngrok ngrok-free trycloudflare loca.lt localtunnel serveo localhost.run lhr.life pinggy bore.pub tunnelmole telebit pagekite zrok cpolar natapp
  webhook.site requestbin requestcatcher pipedream beeceptor hookbin postb.in ptsv2 ptsv3 mockbin smee.io interact.sh interactsh oast oastify burpcollaborator dnslog ceye.io canarytokens
  pastebin paste.ee hastebin ghostbin rentry glot.io dpaste termbin justpaste privatebin controlc paste.rs pastes.io ix.io sprunge 0x0.st
  transfer.sh file.io gofile anonfiles catbox temp.sh tmpfiles bashupload filebin duckdns
