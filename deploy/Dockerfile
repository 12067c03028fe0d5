# Three images, which differ only in their packages. From the root of the repository:
#
#   docker build -f deploy/Dockerfile -t evisift:0.1.0 .                                     every service, on CPUs
#   docker build -f deploy/Dockerfile -t evisift:0.1.0-gpu --build-arg IMAGE=gpu .           the embedder, on CUDA
#   docker build -f deploy/Dockerfile -t evisift:0.1.0-export --build-arg IMAGE=export .     torch, for `evisift export`
#
# CUDA and cuDNN come as wheels with onnxruntime-gpu and faiss-gpu, so that image needs no other base.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
ARG IMAGE=cpu
WORKDIR /src
COPY . .
RUN python3 -m venv --without-pip /opt/evisift
RUN python3 -m pip --python /opt/evisift/bin/python install --no-cache-dir --only-binary :all: \
    --constraint constraints.txt --requirement deploy/images/${IMAGE}.txt

FROM ${BASE}
LABEL org.opencontainers.image.title="evisift" org.opencontainers.image.licenses="MIT"
RUN useradd --uid 10001 --user-group --home-dir /tmp --shell /usr/sbin/nologin evisift \
    && install --directory --owner evisift --group evisift /data
COPY --from=build /opt/evisift /opt/evisift
# Only /data and /tmp are ever written to, so the root file system can be read-only.
ENV PATH=/opt/evisift/bin:$PATH \
    HOME=/tmp \
    EVISIFT_HOST=0.0.0.0 \
    EVISIFT_DATA_DIR=/data \
    EVISIFT_MODEL_DIR=/data/encoders
# GKE mounts the GPU's driver here, and does not tell the loader.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64
USER 10001:10001
WORKDIR /data
EXPOSE 50051 8080
ENTRYPOINT ["evisift"]
CMD ["serve"]
