# The subject's machine. The monitor and the hooks are copied in when a container starts.
ARG BASE=debian:bookworm-slim
FROM ${BASE}

RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      bsdextrautils bzip2 ca-certificates curl dropbear-bin file git jq ncurses-bin nodejs \
      openssh-client openssl patch perl procps python3 python3-certifi python3-httpx python3-requests \
      python3-urllib3 python3-yaml strace tzdata unzip wget xz-utils zip \
 && rm -rf /var/lib/apt/lists/*

COPY programs.txt curate.py /tmp/
RUN python3 /tmp/curate.py /tmp/programs.txt

ENV PATH=/usr/local/bin:/usr/bin:/bin
