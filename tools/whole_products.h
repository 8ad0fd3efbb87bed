/* Python runs signal handlers in the middle of multiplying two large numbers, and mypyc takes any
   error there, such as a Ctrl-C, for a lack of memory and aborts. So this finishes the product, and
   has Python raise the error as soon as it next runs code of its own. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>

static inline int raise_at_last(void *error) {
    PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_DECREF(error);
    return -1;
}

static inline PyObject *whole_product(PyObject *left, PyObject *right) {
    PyObject *product, *kind, *error, *traceback;
    while ((product = PyNumber_Multiply(left, right)) == NULL && PyLong_Check(left)
           && PyLong_Check(right) && !PyErr_ExceptionMatches(PyExc_MemoryError)) {
        PyErr_Fetch(&kind, &error, &traceback);
        PyErr_NormalizeException(&kind, &error, &traceback);
        Py_XDECREF(kind);
        Py_XDECREF(traceback);
        Py_AddPendingCall(raise_at_last, error);
    }
    return product;
}

#define PyNumber_Multiply whole_product
