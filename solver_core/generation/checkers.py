"""Chooses the kernel that judges a known layout."""

from solver_core.board import Topology
from solver_core.kernels.budget import Budget
from solver_core.kernels.deal.checker import Checker
from solver_core.kernels.deal.graph_checker import GraphChecker
from solver_core.kernels.square.deal.checker import SquareChecker


def checker_for(topology: Topology, budget: Budget) -> Checker:
    return (SquareChecker if topology.is_square else GraphChecker)(topology.adjacency, budget)
