"""The look-ahead's weights, in the order of `Feature` in features.pxd. benchmarks/tuning.py fits them."""

WEIGHTS = {
    # feature: (early, middle, late)
    "stuck": (-0.033, -0.038, -0.027),
    "stuck_risk": (-0.790, -0.560, -0.501),
    "stuck_second_risk": (-0.518, -0.460, -0.478),
    "stuck_interior": (0.030, 0.023, 0.020),
    "one_safe": (-0.069, -0.047, -0.042),
    "one_safe_risk": (-0.422, -0.453, -0.442),
    "two_safe": (-0.050, -0.052, -0.042),
    "two_safe_risk": (-0.197, -0.152, -0.104),
    "few_safe": (-0.052, -0.047, -0.042),
    "safe_zero": (0.045, 0.040, 0.033),
    "safe_reach": (-0.022, -0.014, 0.001),
    "zero": (0.012, -0.005, -0.021),
    "surprise": (0.003, 0.010, 0.019),
    "deeper": (0.740, 0.780, 0.790),
    "reach": (-0.030, -0.021, -0.025),
    "interior_reach": (0.029, 0.007, 0.005),
    "fifty_fifty": (0.624, 0.582, 0.453),
}
