"""A quadrotor with rotor drag, and the multiple-shooting problem of flying it to a point."""

import casadi as ca

STEP = 0.02
GRAVITY = 9.80665
MASS = 0.752
INERTIA = ca.DM([0.00253, 0.00214, 0.00431])
DRAG = ca.DM([0.262, 0.283, 0])
ARM = (0.0753, 0.0986)
TORQUE_PER_THRUST = 0.0157
HOVER_THRUST = MASS * GRAVITY / 4
START = ca.DM([0, 0, 0, 1] + [0] * 9)
GOAL = ca.DM([1, 0.5, 0.5, 1] + [0] * 9)
WEIGHTS = ca.DM([10] * 3 + [1] * 4 + [0.1] * 6)


def rates(state: ca.SX, thrust: ca.SX, torque: ca.SX) -> ca.SX:
    w, x, y, z = ca.vertsplit(state[3:7])
    velocity, omega = state[7:10], state[10:13]
    rotation = ca.blockcat(
        [
            [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
            [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
            [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
        ]
    )
    force = ca.vertcat(0, 0, thrust) - DRAG * (rotation.T @ velocity)
    p, q, r = ca.vertsplit(0.5 * omega)
    turning = [-x * p - y * q - z * r, w * p + y * r - z * q, w * q + z * p - x * r, w * r + x * q - y * p]
    acceleration = ca.DM([0, 0, -GRAVITY]) + rotation @ force / MASS
    return ca.vertcat(velocity, *turning, acceleration, (torque - ca.cross(omega, INERTIA * omega)) / INERTIA)


def step(**options: object) -> ca.Function:
    """One step of Runge and Kutta, from 13 states and 4 thrusts."""
    state, u = ca.SX.sym("x", 13), ca.SX.sym("u", 4)
    f1, f2, f3, f4 = ca.vertsplit(HOVER_THRUST * u)
    thrust = f1 + f2 + f3 + f4
    torque = ca.vertcat(
        ARM[1] * (f1 + f2 - f3 - f4), ARM[0] * (f2 + f3 - f1 - f4), TORQUE_PER_THRUST * (f1 - f2 + f3 - f4)
    )
    x = ca.vertcat(state[:3], 1 / ca.norm_2(state[3:7]) * state[3:7], state[7:])
    k1 = rates(x, thrust, torque)
    k2 = rates(x + STEP / 2 * k1, thrust, torque)
    k3 = rates(x + STEP / 2 * k2, thrust, torque)
    k4 = rates(x + STEP * k3, thrust, torque)
    after = x + STEP / 6 * (k1 + 2 * (k2 + k3) + k4)
    return ca.Function("step", [state, u], [after], ["x", "u"], ["next"], options)


def problem(f: ca.Function, stages: int, mapped: bool) -> tuple[dict[str, ca.MX], dict[str, object]]:
    """The program for `nlpsol`, and the arguments of its solver. It calls `f` for each stage, or its map once."""
    if mapped:
        states, controls = ca.MX.sym("x", 13, stages + 1), ca.MX.sym("u", 4, stages)
        gaps = ca.vec(f.map(stages)(states[:, :-1], controls) - states[:, 1:])
        unknowns = ca.veccat(states, controls)
    else:
        xs = [ca.MX.sym(f"x{k}", 13) for k in range(stages + 1)]
        us = [ca.MX.sym(f"u{k}", 4) for k in range(stages)]
        gaps = ca.vertcat(*(f(xs[k], us[k]) - xs[k + 1] for k in range(stages)))
        states, controls, unknowns = ca.horzcat(*xs), ca.horzcat(*us), ca.vertcat(*xs, *us)
    errors = states - ca.repmat(GOAL, 1, stages + 1)
    cost = ca.dot(ca.repmat(WEIGHTS, 1, stages + 1), errors * errors) + 0.1 * ca.sumsqr(controls - 1)
    free = ca.DM.inf(13 * stages)
    arguments = {
        "x0": ca.vertcat(ca.repmat(START, stages + 1), ca.DM.ones(4 * stages)),
        "lbx": ca.vertcat(START, -free, ca.DM.zeros(4 * stages)),
        "ubx": ca.vertcat(START, free, 2 * ca.DM.ones(4 * stages)),
        "lbg": 0,
        "ubg": 0,
    }
    return {"x": unknowns, "f": cost, "g": gaps}, arguments
