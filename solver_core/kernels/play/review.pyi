from solver_core.kernels.play.consultation import Consultation

Review = Consultation
