# What the trial needs beside evisift's own image. images.sh makes the two files.
FROM scratch AS pause
COPY pause /pause
ENTRYPOINT ["/pause", "-P"]

FROM scratch AS base
ADD debian.tar /
ENV PATH=/usr/local/bin:/usr/sbin:/usr/bin

FROM localhost/base AS postgres
RUN useradd --system --uid 999 --user-group postgres \
    && apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends postgresql-15
ENV PATH=/usr/lib/postgresql/15/bin:$PATH
USER 999:999
