# The detector: one class, one output level. Reading rescales tiles to a known size, so coarser
# levels are needed only as context. Plain 3x3 convolutions and ReLU are the fastest on a CPU.
nc: 1
reg_max: 8
activation: nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Bottleneck, [32]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, Bottleneck, [64]] # 4: stride 8
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 2, Bottleneck, [96]] # 6: stride 16
  - [-1, 1, Conv, [128, 3, 2]]
  - [-1, 1, Bottleneck, [128]]
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 6], 1, Concat, [1]]
  - [-1, 1, Conv, [96, 1, 1]]
  - [-1, 1, Bottleneck, [96]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 1, Conv, [48, 1, 1]]
  - [-1, 1, Bottleneck, [48]]
  - [[-1], 1, Detect, [nc]]
