// Instantiates templates of the Imath library, which `.ci/corpus` unpacks.
#include <ImathColorAlgo.h>
#include <ImathEuler.h>
#include <ImathFrustum.h>
#include <ImathMatrixAlgo.h>
#include <ImathQuat.h>
#include <ImathRandom.h>
#include <ImathRoots.h>
#include <ImathSphere.h>
#include <half.h>
template class Imath::Euler<float>;
template class Imath::Frustum<float>;
template class Imath::Matrix33<float>;
template class Imath::Matrix44<float>;
template class Imath::Quat<float>;
template class Imath::Sphere3<float>;
template class Imath::Plane3<double>;
template int Imath::solveCubic(float, float, float, float, float[3]);
