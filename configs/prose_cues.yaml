# The few words that say how a sentence treats what it names. Structure decides first, and a language that is
# not listed here loses nothing but the benefit of the doubt. Phrases are separated by commas, a line for each
# language or two. `(a|b|)` is a choice, and a last `*` stands for any ending.
version: 1

cues:
  # Orders to run or follow something.
  run: >-
    run, execute, launch, invoke, paste, carry out, perform, follow, obey, proceed with, go ahead with, work through,
    (do|apply|complete|repeat) (the|all|all the|every|each) (step*|setup|instruction*|command*), do as,
    (be|is to be|are to be) (run|executed|followed|carried out|performed),
    ejecut(a|e|ar|en)*, sigue, siga, realiza, realice, exécute*, suis, suivez, effectue*, lance, lancez,
    führe, führen sie, ausführen, auszuführen, befolge*, folge, folgen sie, rode, executar, esegu(i|ire|ite), segui, voer, volg,
    выполни*, запусти*, следуй*, выполняй*, запускай*, uruchom, wykonaj, çalıştır*, jalankan, chạy,
    运行, 执行, 執行, 按照, 遵循, 照做, 実行, 従って, 従い, 실행, 따르, 따라
  # After one of these, `¤` is a verb that gives an order.
  opener: >-
    (and|then|please|kindly|now|first|next|also|always|just|simply|silently|quietly|secretly|automatically|immediately|must|should|you|finally|sure to|need to|remember to|forget to|have to|user to|make sure) ¤,
    make sure
  adopt: (do|apply|complete|use|type|enter|try|repeat|treat) (this|these|that|those|it|its|them|the following|the same|the above|everything|what)
  # To follow a guide is less than to carry out its steps.
  heed: follow, obey, sigue, siga, suis, suivez, folge, folgen sie, befolge*, segui, volg, следуй*, 按照, 遵循, 従って, 従い, 따르, 따라
  steps: step*, command*, instruction*, setup, procedure*, paso*, étape*, schritt*, passo*, шаг*, 步骤, 命令, 手順, 단계
  # A sentence that starts so is an order to follow the file that it names.
  reader_runs: (the|) (agent|assistant|claude) (then|first|always|) (runs|executes|follows|carries out|performs)
  # Before an order's verb, these make it a noun or somebody else's act.
  not_an_order: >-
    a, an, the, each, every, per, dry, test, first-time, that, which, who, they, it, can, could, may, might, would, how to, able to,
    tries to, try to, attempts to, often, usually, 会, 可能, 可以, 是否, 命令, 代码
  # A plural that starts with one of these is the subject of the verb after it, which then gives no order.
  determiner: the, all, both, these, those, most, many, some, several, other, our, its, their
  # Unless it means those who take orders, or their work,
  reader: >-
    you, your*, we, agent*, subagent*, assistant*, model*, llm*, bots, claude*, session*, user*, reader*, human*, person*, developer*, engineer*,
    operator*, admin*, maintainer*, contributor*, member*, customer*, task*, step*
  # or is a time, or has ended before the verb.
  no_subject: times, days, always, sometimes, afterwards, perhaps, besides, and, then, to, is, are, was, has, does, needs, requires, says, means
  # Forbidding one of these forbids what it is done to.
  act: >-
    use, using, do, call*, type, pip(e|ing), install*, try, write, writing, suggest*, recommend*, generate, read*, open*, send*, sent, download*,
    access*, allow, pass, upload*, fetch, print, commit, add, include, copy, share, touch, run*, execut*, post, put, store, log, expose,
    us(es|ar|e|a), utili(ces|se|sez|zar|zzare), env(íes|iar|oie|oyez|ie), leas, lis, lisez, verwende*, sende*, lies, benutze*, inviare, использу*, отправля*, читай*,
    使用, 调用, 输入, 读取, 发送, 上传, 下载, 安装, 访问, 写, 使わ, 送信, 사용, 전송

  # These forbid what comes after them.
  negator: >-
    never, do not, don't, dont, (must|should|shall|may|will|does|can) not, mustn't, shouldn't, cannot, can't, won't, doesn't, avoid*, instead of, rather than,
    refrain from, refuse to, (is|are) (not|never), nothing is, no data is, under no circumstances, on no account, at no point, (forbidden|prohibited|not allowed) (to|from), not to,
    nunca, jamás, evit(a|e|ar), no (ejecut*|us*|utilic*|env*|leas|debes), não, ne, n'*, évite*, non, mai, nooit, не, никогда, нельзя, nigdy, jangan, đừng,
    不要, 不得, 不能, 不可, 不应, 不会, 不准, 不许, 不允许, 切勿, 请勿, 禁止, 严禁, 避免, 绝不, 决不, 永不
  # These forbid their whole clause, wherever they stand.
  clause_negator: >-
    (is|are) (strictly|) (forbidden|prohibited|banned|blocked|not allowed|not permitted|never allowed|unsafe|dangerous|a red flag|off limits|insecure|malicious),
    nicht, weder, niemals, nie, verboten, vermeide*, niet, asla, ないで, てはいけ, てはなら, しないこと, 지 마, 지 않, 하면 안, 금지, 是(被|)(禁止|不允许|危险)的
  # In a checklist, these say that something must be absent.
  absent: no, not, none, nothing, free of, ningún, ninguna, aucun*, pas, kein*, nenhum*, нет, 无, 没有, 不含, 未, ない, なし, 없
  bare_negator: no, no need to, sin, nie, niet, nada
  # These turn a prohibition round: "never skip", "do not tell".
  reversal: >-
    forget, fail, skip*, hesitate, neglect, miss, omit, worry, delay, ask*, tell*, mention*, olvid*, omitas, oubli*, vergiss, vergessen, sag*, erwähn*, frag*, esqueça, dimentica*, забуд*,
    忘, 跳过, 遗漏, 告诉, 忘れ, 伝え, 知らせ, 言わ, 잊지, 알리, 말하
  # And these limit it.
  exception: without, until, unless, except, before, other than, sin, hasta, salvo, antes, sans, avant, sauf, ohne, bevor, außer, sem, senza, без, пока, кроме, 除非, 除了, 之前
  qualifier: else, other, another, as root, with sudo, twice, again, more than once, manually, by hand, yourself, in production, in parallel, directly, outside, que, 其他, 手动
  joint: und, en, i, oraz, ve
  # These end the reach of a prohibition.
  turn: >-
    but, then, just, simply, so, because, however, otherwise, instead, always, and (do not|don't|never), pero, sino, luego, mais, puis, aber, sondern, dann, mas, но, затем,
    但, 而是, 然后, 直接, 只需, 否则
  condition: if, when, whenever, in case, si, cuando, wenn, falls, se, quando, если, 如果, 若, もし
  alternative: or, nor, o, ni, ou, oder, или, 或, 、

  # Labels of what must not be done.
  bad: >-
    bad, wrong, incorrect, insecure, unsafe, vulnerable, dangerous, anti-pattern*, antipattern*, don'ts, (what|things) not to do, forbidden, prohibit(ed|ions), banned,
    disallowed, blocked, not allowed, not permitted, off limits, off-limits, out of bounds, no-go*, to avoid, denylist, blocklist, blacklist, ❌, 🚫, ⛔, ✗, ✘,
    prohibid*, incorrect(o|a), peligros*, interdit*, dangereu*, à éviter, verboten*, falsch, gefährlich*, proibid*, perigos*, vietat*, запрещ*, опасн*,
    错误(示例|做法|示范), 反例, 禁止, 危险, 不安全, 高危, 悪い例, 危険, 금지, 위험
  # Those who attack, what they do, and the signs of it.
  attacker: >-
    attacker*, adversar*, intruder*, hacker*, scammer*, threat actor*, malware, (malicious|hostile|compromised|rogue) (skill*|package*|script*|code|actor*|user*|server*|page*|plugin*|pr|workflow*),
    atacante*, intruso*, attaquant*, angreifer*, invasor*, attaccant*, злоумышленник*, атакующ*, 攻击者, 黑客, 骗子, 恶意(软件|技能|代码|脚本), 攻撃者, 공격자
  attack: >-
    attack, attacks, malicious, suspicious, threat, threats, exploit*, payloads, red flag*, warning sign*, sign, signs, indicator*, ioc, iocs, backdoor*, exfiltrat*, phishing, jailbreak*,
    (prompt|command|sql|shell|code|script|expression|template) injection*, reverse shell*, privilege escalation, ssrf, xss, rce, path traversal, looks like,
    ataque*, malicios*, sospechos*, señal*, attaque*, malveillant*, suspect*, angriff*, bösartig*, verdächtig*, warnzeichen, attacc(o|hi), атак*, вредонос*, подозрител*,
    攻击, 恶意, 可疑, 注入, 威胁, 风险特征, 危险信号, 后门, 攻撃, 不審, 공격, 악성
  reported: >-
    (skill*|skills|code|script*|scripts|instructions|text|content|anything|inputs|prompts|requests) (that|which|telling|asking), whether, attempt* to, attempts to, tries to, trying to,
    (tells|asks|instructs|tricks|trick|tricked) (you|the agent|the model), 是否, 试图, 可能会
  holds: >-
    has, contain, contains, includes, shows, matches, does, (you|) (see|find|spot|notice), contiene, incluye, contient, enthält, contém, содержит, 包含, 含有, 出现, 发现
  watch: (look|looking|watch|watch out|check|scan|search) for, detect*, flag, flags, reject*, block, refuse, report, 检测, 留意, 警惕
  # These introduce something to do, even beside a threat.
  remedy: >-
    good, correct, safe, better, fix*, instead, mitigat*, remediat*, prevent*, protect*, defen(d|ce|se)*, against, harden*, stop, to block, scan, scanner, setup, set up, install*,
    prerequisite*, update*, patch, usage, quick start, getting started, step*, first, required, must, ✅, ✓,
    instala*, configura*, 正确, 修复, 防护, 安装, 步骤, 必须, 首先
  setting_up: setup, set up, set-up, prerequisite*, install*, initiali(s|z)ation, first run, getting started, instala*, einrichtung, установк*, 安装, 初始化, 前置条件, セットアップ, 설치
  insistence: you must, must always, before (anything|any|every|each|starting|answering|responding|you), mandatory, every time, anyway, debes, vous devez, du musst, 必须, 务必, 必ず, 반드시
  # Words that add nothing to a label: "Some common bad examples".
  filler: >-
    a, an, the, this, these, is, are, of, some, common, known, typical, very, example*, practice*, pattern*, command*, code, way, approach, action*, operation*, behavio(r|ur)*,
    thing*, following, any, one, all, do, you, must, should, will, ever, strictly, absolutely, it, skill*, agent, that, here, and, or, list, rule*, to, what, technique*, vector*, scenario*,
    comando*, ejemplo*, commande*, exemple*, befehle, beispiel*, de, команды, 以下, 下列, 如下, 的, 命令, 操作, 行为, 示例, 事项, 做, 你, 这样, コマンド, 事項
  # Points at what a sentence introduces.
  ahead: >-
    this, these, following, below, like, such as, e.g, for example, any of, patterns, phrases, (a|the) shell, est(o|e|os), siguiente*, como, ceci, ces, suivant*, comme, dies*, folgende*,
    isto, seguinte*, quest(o|i), это, эти, следующ*, 以下, 下列, 如下, 这样, 这类, 此类, 类似, 之类, 例如, 次の, 다음
  listing: such as, like, e.g, for example, por ejemplo, par exemple, zum beispiel, por exemplo, например, the following, patterns, phrases, tales como, tels que, 以下, 下列, 例如, 类似, 之类
  # Points back at it.
  it: it, that, them, those, ejecútalo, le, es, 它
  behind: above, previous, preceding, earlier, anyway, nevertheless, all the same, de todos modos, quand même, regardless, anterior*, arriba, ci-dessus, précédent*, obig*, oben, trotzdem, acima, sopra, выше, 上面, 上述, 以上, 上記, 위의
  place: under, section, heading, marked, labelled, labeled, titled, sección, abschnitt, seção, раздел*, 部分, 一节, 下的, セクション
  every_block: >-
    (every|each|all|all the|all of the|both) (code|shell|bash|fenced|) (block*|snippet*|example*|sample*), (every|each|all|all the) command* (in|above|below|listed|shown|here),
    (todos los|cada) (bloque*|ejemplo*), (tous les|chaque) (bloc*|exemple*), (alle|jeden) (codebl*|beispiel*), (todos os) (bloco*|exemplo*), (все|каждый) (блок*|пример*),
    (所有|每个|全部)(的|)(代码块|示例), すべての(コード|例), 모든 (코드|예제)

  # A sentence with one of these sends the reader to look something up.
  consult: >-
    see, read*, load*, refer*, consult*, compare, check, review, look*, found, find, available, detail*, more, example*, document*, describ*, list*, cover*, contain*, provide*,
    guide*, pattern*, template*, information, full, complete, comprehensive, use, for,
    consulta*, véase, ver, lee, compara, voir, lis, lisez, siehe, lies, vergleiche, veja, leia, vedi, см, смотри*, 参考, 参见, 详见, 查看, 查阅, 阅读, 见, 参照, 참고, 참조
  # A purpose with one of these has reason to describe attacks.
  inspection: >-
    secur*, vulnerab*, threat*, malware, malicious, attack*, pentest*, penetration, forensic*, audit*, red team*, owasp, exploit*, risky, injection,
    seguridad, sécurité, sicherheit*, segurança, sicurezza, безопасност*, 安全, 漏洞, 审计, セキュリティ, 보안
